//! A picture as a file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;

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
    // A link stays a link: it is the file behind it that is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(invalid("it is not a plain file"));
    } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let (draft, mut file) = create_beside(&path)?;
    let written = old
        .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn create_beside(path: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0;
    loop {
        let draft = path.with_file_name(format!(".gridleap-{}-{attempt}.tmp", process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && attempt < 1000 => {
                attempt += 1
            }
            created => return created.map(|file| (draft, file)),
        }
    }
}

fn invalid(message: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, message)
}
