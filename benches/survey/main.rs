//! Random jobs beside `pathfinding` and a search written by hand. The arguments are a seed, a number
//! of jobs, and labels. With labels, such as `Knight Large` or the number of a job, only the jobs that
//! bear them all are run, and each is printed. Every job bears the label `All`.

mod ours;
mod rivals;
mod world;

use std::collections::BTreeMap;

use cpu_time::ThreadTime;
use world::{Job, Rng};

/// The best times of gridleap, `pathfinding` and the search by hand. They take turns, and must agree.
fn race(job: &Job, name: &str) -> [f64; 3] {
    let teams = [ours::gridleap(job), rivals::pathfinding(job), rivals::by_hand(job)];
    let mut entries: Vec<_> = teams
        .into_iter()
        .enumerate()
        .flat_map(|(team, all)| all.into_iter().map(move |run| (team, run, 0.0)))
        .collect();
    let (mut best, mut answers) = ([f64::MAX; 3], None::<Vec<f64>>);
    for _ in 0..5 {
        for (team, run, spent) in entries.iter_mut().filter(|entry| entry.2 < 0.06) {
            // The thread's own time is what other work on the machine disturbs least.
            let start = ThreadTime::now();
            let got = std::hint::black_box(run());
            let time = start.elapsed().as_secs_f64();
            (best[*team], *spent) = (best[*team].min(time), *spent + time);
            let ours = answers.get_or_insert_with(|| got.clone());
            if let Some(i) =
                (0..got.len()).find(|&i| (got[i] - ours[i]).abs() > 1e-6 * got[i].abs())
            {
                panic!(
                    "{name}: gridleap gives {} and a rival {} for {:?}",
                    ours[i],
                    got[i],
                    (job.pairs[i].0.parts(), job.pairs[i].1.parts())
                );
            }
        }
    }
    best
}

/// The geometric mean, the fifth percentile, the least, and the percentage below 1.
fn summary(ratios: impl Iterator<Item = f64>) -> [f64; 4] {
    let mut all: Vec<f64> = ratios.collect();
    all.sort_by(f64::total_cmp);
    let count = all.len() as f64;
    [
        (all.iter().map(|it| it.ln()).sum::<f64>() / count).exp(),
        all[all.len() / 20],
        all[0],
        100.0 * all.iter().filter(|&&it| it < 1.0).count() as f64 / count,
    ]
}

fn main() {
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let [seed, jobs] = [1, 800].map(|usual| {
        args.next().map_or(usual, |arg| arg.parse::<u64>().expect("a seed and a number of jobs"))
    });
    let wanted = Vec::from_iter(args);
    let (mut groups, mut all) = (BTreeMap::<_, Vec<[f64; 2]>>::new(), Vec::new());
    for number in 0..jobs {
        let job = Job::draw(&mut Rng(seed << 32 | number));
        let labels = job.labels();
        if !wanted
            .iter()
            .all(|word| labels.contains(word) || word == "All" || *word == number.to_string())
        {
            continue;
        }
        let name = format!("{number} {} {:?}", labels.join(" "), job.size);
        let [own, library, hand] = race(&job, &name);
        if !wanted.is_empty() {
            println!("{:7.2} {:7.2}  {name}", library / own, hand / own);
        }
        labels
            .into_iter()
            .enumerate()
            .for_each(|label| groups.entry(label).or_default().push([library / own, hand / own]));
        all.push(([library / own, hand / own], own / job.pairs.len() as f64, name));
    }
    all.sort_by(|a, b| a.0[0].min(a.0[1]).total_cmp(&b.0[0].min(b.0[1])));
    println!("The worst jobs: times pathfinding, times by hand, microseconds a query");
    all.iter().take(30).for_each(|(ratios, time, name)| {
        println!("{:7.2} {:7.2} {:10.1}  {name}", ratios[0], ratios[1], time * 1e6)
    });
    println!(
        "\n{:16}{:^32}{:^32}\n{:10}{:>6}{}",
        "",
        "times pathfinding",
        "times by hand",
        "",
        "jobs",
        "    mean      p5   least  lost %".repeat(2)
    );
    let figures =
        |ratios: &[[f64; 2]]| [0, 1].map(|rival| summary(ratios.iter().map(|it| it[rival])));
    let print = |label: &str, ratios: &[[f64; 2]]| {
        println!(
            "{label:10}{:6}{}",
            ratios.len(),
            figures(ratios).as_flattened().iter().map(|it| format!("{it:8.2}")).collect::<String>()
        )
    };
    groups.iter().for_each(|((_, label), ratios)| print(label, ratios));
    let ratios: Vec<_> = all.iter().map(|it| it.0).collect();
    print("All", &ratios);

    // The targets are in brackets. A label with few jobs is too noisy to judge.
    let [[mean, _, least, lost], [hand_mean, hand_p5, ..]] = figures(&ratios);
    let is_weak = |ratios: &[[f64; 2]]| {
        ratios.len() >= 40 && (figures(ratios)[0][0] < 1.5 || figures(ratios)[1][0] < 1.0)
    };
    let weak: Vec<&str> = groups
        .iter()
        .filter(|(_, ratios)| is_weak(ratios))
        .map(|((_, label), _)| label.as_str())
        .collect();
    println!(
        "\npathfinding: mean {mean:.2} (4), lost {lost:.0}% (5), least {least:.2} (0.2); by hand: mean {hand_mean:.2} (2.3), p5 {hand_p5:.2} (0.7); weak labels: {weak:?}"
    );
}
