//! Recognising folders in which another computer or program may change a study behind our back.

use std::path::Path;

use crate::files;

/// A service, what its folders' names are or begin with, and the files that it leaves in them.
const SERVICES: [(&str, &[&str], &[&str]); 8] = [
    ("Dropbox", &["dropbox"], &[".dropbox.cache"]),
    ("OneDrive", &["onedrive"], &[]),
    (
        "iCloud",
        &[
            "icloud",
            "iclouddrive",
            "com~apple~clouddocs",
            "mobile documents",
        ],
        &[],
    ),
    (
        "Google Drive",
        &["google drive", "googledrive", "my drive", "shared drives"],
        &[".tmp.drivedownload"],
    ),
    ("Nextcloud", &["nextcloud"], &[".nextcloudsync.log"]),
    ("ownCloud", &["owncloud"], &[".owncloudsync.log"]),
    ("Syncthing", &["syncthing"], &[".stfolder"]),
    ("a cloud service", &["cloudstorage"], &[]),
];

const NETWORK_SYSTEMS: [&str; 12] = [
    "nfs",
    "nfs4",
    "cifs",
    "smb3",
    "smbfs",
    "afpfs",
    "afs",
    "webdav",
    "davfs",
    "fuse.sshfs",
    "fuse.rclone",
    "fuse.gvfsd-fuse",
];

/// Why the study at `path`, which need not exist yet, would be safer elsewhere.
pub fn folder_warning(path: &Path) -> Option<String> {
    const ADVICE: &str = "Run sessions from this computer's own disk, and keep only copies here.";
    let is_share = path
        .parent()
        .and_then(|folder| folder.canonicalize().ok())
        .is_some_and(|folder| is_unc(&folder));
    let path = files::resolved(path);
    if let Some(service) = service(&path) {
        Some(format!(
            "This folder seems to be synced by {service}, which can lock or replace a study in use. {ADVICE}"
        ))
    } else {
        (is_share || is_on_network(&path, &mounts()))
            .then(|| format!("This folder is on a network drive, where a lost connection can damage a study. {ADVICE}"))
    }
}

/// Whether `path` is a Windows share, or lies on a network's file system according to `mounts`: the text of
/// `/proc/mounts` on Linux, or what `mount` prints on macOS.
pub fn is_on_network(path: &Path, mounts: &str) -> bool {
    let holding = mounts
        .lines()
        .filter_map(mount)
        .filter(|(point, _)| path.starts_with(point));
    is_unc(path)
        || holding
            .max_by_key(|(point, _)| point.len())
            .is_some_and(|(_, kind)| NETWORK_SYSTEMS.contains(&kind))
}

fn service(path: &Path) -> Option<&'static str> {
    let is_named = |folder: &Path, start: &str| {
        let name = folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        name.strip_prefix(start)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '-']))
    };
    let found = SERVICES.into_iter().find(|(_, names, markers)| {
        path.ancestors().skip(1).any(|folder| {
            names.iter().any(|name| is_named(folder, name))
                || markers.iter().any(|file| folder.join(file).exists())
        })
    });
    found.map(|(service, ..)| service)
}

fn is_unc(path: &Path) -> bool {
    let text = path.to_string_lossy();
    text.strip_prefix(r"\\")
        .is_some_and(|rest| rest.starts_with(r"?\UNC\") || !rest.starts_with(['?', '.']))
}

/// The mount point and the kind of file system.
fn mount(line: &str) -> Option<(String, &str)> {
    if let Some((_, rest)) = line.split_once(" on ") {
        let (point, options) = rest.rsplit_once(" (")?;
        return Some((point.to_owned(), options.split([',', ')']).next()?));
    }
    let mut fields = line.split(' ').skip(1);
    Some((fields.next()?.replace(r"\040", " "), fields.next()?))
}

fn mounts() -> String {
    let bytes = if cfg!(target_os = "macos") {
        std::process::Command::new("/sbin/mount")
            .output()
            .map(|output| output.stdout)
    } else {
        std::fs::read("/proc/mounts")
    };
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}
