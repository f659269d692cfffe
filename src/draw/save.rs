//! A picture as a file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::scene::Scene;
use super::svg;

pub(super) fn save(scene: &Scene<'_>, path: &Path) -> io::Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let bytes = match extension.to_str() {
        Some("svg") => svg::draw(scene).map(String::into_bytes),
        #[cfg(feature = "png")]
        Some("png") => super::raster::draw(scene),
        #[cfg(not(feature = "png"))]
        Some("png") => return Err(invalid("drawing a PNG needs gridleap's feature `png`")),
        _ => return Err(invalid("the name of a picture must end in .svg or .png")),
    };
    replace(path, &bytes.map_err(|error| io::Error::new(ErrorKind::FileTooLarge, error))?)
}

/// Writes a new file beside the old one, then renames it over that.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = behind_links(path)?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(invalid("it is not a plain file"));
    } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    } else if old.is_some() {
        // A rename asks only the folder's permissions, so the file's own are tried first.
        File::options().write(true).open(&path)?;
    }
    // `create_new` gives the permissions of any new file, where a temporary one would be private.
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}

/// A link stays a link: it is the file behind it that is written, whether or not it exists yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(invalid("its links lead in a circle"))
}

fn invalid(message: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, message)
}
