//! Work that is cancelled, at whichever step, leaves things as they were.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use import::Import;
use store::Error;
use study::Progress;

use crate::lab::{Lab, SHORT};

/// Cancels `work` at its first step, then at its second and so on, until it gets through.
fn cancel_at_each_step<T>(lab: &mut Lab, work: impl Fn(&mut Lab, &Progress) -> store::Result<T>) {
    // Its notes on the side go there, and are taken back.
    std::fs::create_dir_all(store::backups::folder(&lab.path())).unwrap();
    let state = |lab: &Lab| {
        let reopened = store::Store::open(&lab.path()).unwrap();
        (
            reopened.study().unwrap(),
            lab.folder.path().read_dir().unwrap().count(),
        )
    };
    let before = state(lab);
    for last in 0.. {
        let flag = Arc::new(AtomicBool::new(false));
        let steps = AtomicUsize::new(0);
        let progress = Progress::cancelled_by(Arc::clone(&flag), move |_, _| {
            flag.store(
                steps.fetch_add(1, Ordering::Relaxed) >= last,
                Ordering::Relaxed,
            );
        });
        match work(lab, &progress) {
            Ok(_) => return assert!(last > 0 && !progress.is_cancelled() && state(lab) != before),
            Err(error) => assert!(
                matches!(error, Error::Cancelled(_)) && state(lab) == before,
                "step {last}: {error}"
            ),
        }
    }
}

#[test]
fn a_copy_a_merge_and_an_import_stop_without_a_trace() {
    let mut lab = Lab::new(SHORT);
    let copy = lab.folder.path().join("copy.sqlite");
    let table = lab.folder.path().join("scores.csv");
    cancel_at_each_step(&mut lab, |lab, progress| {
        lab.store.save_copy(&copy, progress)
    });

    let mut other = Lab {
        store: store::Store::open(&copy).unwrap(),
        folder: tempfile::tempdir().unwrap(),
    };
    other.simulate(1, 1, 0.0);
    cancel_at_each_step(&mut lab, |lab, progress| {
        lab.store.merge(&[&copy], progress)
    });

    std::fs::write(&table, "participant,score_plain\n007,100\n").unwrap();
    let import = Import {
        files: vec![table],
        ..Import::default()
    };
    cancel_at_each_step(&mut lab, |lab, progress| {
        import.run(&mut lab.store, progress)
    });
}
