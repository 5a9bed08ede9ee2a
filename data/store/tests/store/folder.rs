//! Synced and network folders are recognised, and their look-alikes are not.

use std::path::Path;

use store::files::is_on_network;
use store::folder_warning;

#[test]
fn a_synced_folder_is_named_by_its_service() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(home.path().join("lab/.stfolder")).unwrap();
    let warning = |folder: &str| folder_warning(&home.path().join(folder).join("new/dropbox"));
    for (folder, service) in [
        ("Dropbox (Uni)", "Dropbox"),
        ("OneDrive - Uni", "OneDrive"),
        ("Library/Mobile Documents/com~apple~CloudDocs", "iCloud"),
        ("Library/CloudStorage/GoogleDrive-lab", "Google Drive"),
        ("Nextcloud", "Nextcloud"),
        ("lab", "Syncthing"),
    ] {
        assert!(warning(folder).unwrap().contains(service), "{folder}");
    }
    assert!(warning("dropboxes").is_none_or(|warning| !warning.contains("synced")));
}

#[test]
fn the_innermost_mount_decides_whether_a_folder_is_on_a_network() {
    let linux = "/dev/sda1 / ext4 rw 0 0\nhost:/x /home nfs4 rw 0 0\n/dev/sdb /home/local ext4 rw 0 0\n\
                 //host/lab /mnt/our\\040lab cifs rw 0 0";
    let mac = "/dev/disk3 on / (apfs, local)\n//me@host/lab on /Volumes/our lab (smbfs, nodev)";
    for (path, mounts, expected) in [
        ("/home/a/s", linux, true),
        ("/home/local/s", linux, false),
        ("/homework/s", linux, false),
        ("/mnt/our lab/s", linux, true),
        ("/Volumes/our lab/s", mac, true),
        ("/Users/a/s", mac, false),
        (r"\\host\lab\s", "", true),
        (r"\\?\UNC\host\lab\s", "", true),
        (r"\\?\C:\lab\s", "", false),
    ] {
        assert_eq!(is_on_network(Path::new(path), mounts), expected, "{path}");
    }
}
