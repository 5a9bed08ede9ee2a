//! The built-in protocols against Appendix A of the thesis.

use games::tetris::{Handling, Limit, Version};
use study::flow::{Step, plan};
use study::protocol::{Domain, Template, When};

const FAMILIARITY: [&str; 5] = [
    "Not familiar at all",
    "Slightly familiar",
    "Moderately familiar",
    "Very familiar",
    "Extremely familiar",
];

/// Each item's id and its levels, in the order asked. Free text has no levels.
fn appendix_a() -> Vec<(String, Vec<(i32, &'static str)>)> {
    let coded = |labels: [&'static str; 5]| (1..).zip(labels).collect::<Vec<_>>();
    let mut items = vec![
        (
            "game_frequency".to_owned(),
            coded(["Never", "Rarely", "Monthly", "Weekly", "Daily"]),
        ),
        ("tetris_familiarity".to_owned(), coded(FAMILIARITY)),
        ("quantum_familiarity".to_owned(), coded(FAMILIARITY)),
    ];
    for (measure, low, high) in [
        ("enjoyment", "Much less enjoyable", "Much more enjoyable"),
        ("difficulty", "Much easier", "Much harder"),
    ] {
        for version in ["minimal_age", "fixed_age", "entangled"] {
            items.push((
                format!("{measure}_{version}"),
                coded([low, "", "", "", high]),
            ));
        }
    }
    let last = [
        ("influence", vec![]),
        ("changed_strategy", vec![(1, "Yes"), (0, "No")]),
        ("strategy_details", vec![]),
        ("feedback", vec![]),
    ];
    items.extend(last.map(|(id, levels)| (id.to_owned(), levels)));
    items
}

#[test]
fn both_ask_the_questions_of_appendix_a() {
    for template in [Template::Standard, Template::Thesis] {
        let protocol = template.protocol();
        let asked = protocol
            .items
            .iter()
            .filter(|item| item.question.check.is_none())
            .map(|item| {
                let domain = &item.question.domain;
                assert_eq!(domain.levels().is_empty(), *domain == Domain::Text);
                (
                    item.id.clone(),
                    domain
                        .levels()
                        .iter()
                        .map(|level| (level.code, level.label.as_str()))
                        .collect(),
                )
            });
        assert_eq!(asked.collect::<Vec<_>>(), appendix_a());
        assert_eq!(
            protocol
                .item("strategy_details")
                .unwrap()
                .depends_on
                .as_deref(),
            Some("changed_strategy")
        );
        assert_eq!(
            protocol
                .conditions
                .iter()
                .map(|it| it.setup.tetris().unwrap().rules().version)
                .collect::<Vec<_>>(),
            Version::STUDY
        );
        assert_eq!(protocol.warnings(), Vec::<String>::new());
    }
}

#[test]
fn thesis_has_its_handling_no_limit_and_all_questions_last() {
    let protocol = Template::Thesis.protocol();
    for condition in &protocol.conditions {
        assert_eq!(
            condition.setup.tetris().unwrap().rules().handling,
            Handling::Thesis
        );
        assert_eq!(
            (
                condition.setup.tetris().unwrap().limit(),
                &condition.practice,
                condition.games
            ),
            (Limit::default(), &None, 1)
        );
    }
    assert!(
        protocol
            .questionnaires
            .iter()
            .all(|page| page.when == When::End)
    );
}

#[test]
fn standard_checks_and_practises_before_each_limited_game() {
    let protocol = Template::Standard.protocol();
    assert!(
        protocol.conditions.iter().all(|condition| condition
            .setup
            .tetris()
            .unwrap()
            .limit()
            .seconds
            == Some(600))
    );
    let steps = plan(&protocol, None, &[2, 0, 1, 3]);
    let first: Vec<_> = steps[..6].iter().map(|step| step.id(&protocol)).collect();
    assert_eq!(
        first,
        [
            "consent",
            "questionnaire 1",
            "briefing fixed_age",
            "questionnaire 4",
            "practice fixed_age",
            "game fixed_age"
        ]
    );
    assert_eq!(
        (steps.len(), steps.last()),
        (2 + 4 * 4 + 2 + 1, Some(&Step::Debrief))
    );
}
