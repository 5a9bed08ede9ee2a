//! Arbitrary requests, here by `mutation` and in `fuzz/` by libFuzzer. HTTP itself is hyper's to parse.
//!
//! An input has a request on each line, whose first letter says what it is. The rest is a query, a cookie or a form.

use games::Tick;
use server::News;

use crate::browser::{Browser, played_on};
use crate::lab::{Lab, PROTOCOL};

const MOST_LINES: usize = 12;
/// A study that only grew would make each run slower than the one before.
const RUNS_A_STUDY: usize = 200;

/// With one deal, so that a stretch fits every session.
fn lab() -> Lab {
    let protocol = PROTOCOL
        .replace("limit =", "seed = 7, limit =")
        .replace("sound = true", "order = \"fixed\"");
    let lab = Lab::new(&protocol.replace("when = \"end\"", "when = \"start\""));
    lab.invite(|it| it.quota = Some(10_000));
    lab
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let lab = lab();
    let mut browser = lab.participant();
    browser.do_pages();
    let (_, stretches) = played_on(&browser.recording().unwrap().typed().unwrap(), Tick(150));
    let line = |it| {
        format!(
            "Paction=play&stretch={}\n",
            serde_json::to_string(it).unwrap()
        )
    };
    let game = format!(
        "A\n{}Gview=leave\nPaction=stop",
        stretches.iter().map(line).collect::<String>()
    );
    let others = [
        "Paction=save&answer:age=20&answer:devices_3=1&answer:devices_other=%E2%8C%9A\nPaction=continue&answer:age=1,5&answer:devices_declined=1",
        "S\nS\nPaction=check:follow&answer:follow=2\nS\nPaction=continue&answer:effort=50&answer:hard_a=1&answer:remarks=a%00b",
        "S\nS\nS\nS\nS\nPaction=key&for=left&sign=a&place=KeyA\nPaction=usual_keys\nGview=replay&game=0",
        "Ca=b; qtetris-1=c\nOPROLIFIC_PID=abc&SESSION_ID=def&language=nl&view=consent\nPaction=agree\nOsurvey_code=1&new=1",
    ];
    others.into_iter().chain([&*game]).map(Vec::from).collect()
}

/// Returns whether every request was taken. None may make trouble, or leave a game that does not replay.
pub(crate) fn run(bytes: &[u8]) -> bool {
    thread_local!(static LAB: std::cell::RefCell<(usize, Lab)> = (0, lab()).into());
    LAB.with_borrow_mut(|(runs, kept)| {
        *runs += 1;
        if runs.is_multiple_of(RUNS_A_STUDY) {
            *kept = lab();
        }
        let lab = &*kept;
        let mut browser = lab.participant();
        let lines = bytes.split(|byte| *byte == b'\n').take(MOST_LINES);
        let refused = lines.filter(|line| !take(&mut browser, line)).count();
        for news in lab.news.try_iter() {
            assert!(matches!(news, News::Withdrawn(_)), "{news:?}");
        }
        // The page of a game is made by replaying it.
        browser.open(&browser.token());
        refused == 0
    })
}

fn take(browser: &mut Browser<&Lab>, line: &[u8]) -> bool {
    let Some((kind, rest)) = line.split_first() else {
        return true;
    };
    let text = String::from_utf8_lossy(rest);
    browser.network.pass(1000);
    match kind {
        b'A' => browser.do_pages(),
        b'S' => drop(browser.do_step()),
        b'C' => browser.cookies = text.into_owned(),
        b'G' => return browser.open(&format!("?{text}")) == 200,
        b'O' => {
            return browser.open(&format!("{}?{text}", browser.network.invite(|_| {}).token))
                == 200;
        }
        _ => {
            let mut request = browser.request(&[]);
            request
                .form
                .iter_mut()
                .for_each(|form| form.extend([b"&", rest].concat()));
            return browser.send(request).status == 200;
        }
    }
    true
}
