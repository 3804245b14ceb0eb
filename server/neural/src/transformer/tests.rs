use std::sync::atomic::AtomicBool;

use candle_nn::VarBuilder;
use fastrand::Rng;
use reglet_layout::{Block, Component, Kind, Length, PlacementConstraints, Rect, Screen, Size};

use super::model::Settings;
use super::network::Architecture;
use super::training_batch::TrainingBatch;
use super::*;
use crate::{Example, Examples, Model, Models, Parameters, Training, TrainingConfig, Weights};

static NOT_CANCELLED: AtomicBool = AtomicBool::new(false);

const FORM: &str = "screen form 400x300 {
    label 80x20 at 16,16\n input 200x20 at 112,16
    label 80x20 at 16,48\n input 200x20 at 112,48
    label 80x20 at 16,80\n input 200x20 at 112,80\n}";

fn parse_screen(text: &str) -> Screen {
    let document = reglet_syntax::parse(text);
    assert_eq!(document.errors().len(), 0);
    document.into_screens().remove(0)
}

fn create_small_settings() -> Settings {
    let shape = Architecture { width: 32, encoder_layers: 1, decoder_layers: 2 };
    Settings { shape, kinds: vec!["label".into(), "input".into()] }
}

/// With random weights, whatever is right about its layouts comes from the restriction.
fn create_untrained_model() -> (Transformer, Parameters) {
    let build = |source: VarBuilder| Transformer::build(&create_small_settings(), source);
    Parameters::build(&Weights::default(), 1, build).unwrap()
}

/// Fills the block with several seeds. Given numbers must stay, and every box must be valid.
#[track_caller]
fn assert_valid_layouts(text: &str) {
    let (given, models) = (parse_screen(text), Models::built_in());
    for (seed, model) in
        (0..4).zip([&create_untrained_model().0, models.transformer()].into_iter().cycle())
    {
        let request = GenerationRequest::new(Block::root(&given), Goal::Fill);
        let generated = model.generate(&request, seed, &NOT_CANCELLED).unwrap();
        let mut filled = given.clone();
        for (child, rect) in filled.children.iter_mut().zip(generated.rects.iter().flatten()) {
            assert!(child.size.is_none_or(|size| size == rect.size()));
            assert!(child.position.is_none_or(|position| position == rect.position()));
            child.set_rect(*rect);
        }
        for child in &filled.children {
            let allowed = PlacementConstraints::new(&Block::root(&filled), child)
                .allows(child.rect().unwrap());
            assert!(allowed && generated.invalid == 0, "{child} in {generated:?}");
        }
    }
}

#[test]
fn keeps_given_numbers_and_avoids_overlaps() {
    assert_valid_layouts(
        "screen s 640x480 {\n navbar 640x48 at 0,0\n title 200x30\n gizmo at 300,200\n text\n}",
    );
    assert_valid_layouts(
        "screen s 24x8 scroll {\n graph 24x8 at 0,0\n graph 24x8\n stat 6x4\n stat 6x4\n}",
    );
    assert_valid_layouts("screen s 1x1 {\n a 0.25x0.25\n b\n}");
    assert_valid_layouts(
        "screen s 400x400 {\n card {\n text 150x90 at 10,10\n }\n badge 20x20 overlay\n}",
    );
}

#[test]
fn meets_relations_exactly() {
    assert_valid_layouts(
        "screen s 1280x800 {
        input email 321x41 at 33,161
        button pay 120x40 where below email by 17, align-right email
        text note where align-left canvas by 13, align-right canvas by 7, same-height-as email
        image at 700,700 where align-bottom canvas by 3, larger-than email\n}",
    );
    assert_valid_layouts(
        "screen s 800x600 {\n text a 90x20 where below b\n text b 90x20 where in middle\n}",
    );
}

#[test]
fn counts_the_boxes_that_cannot_fit() {
    let full = parse_screen("screen s 100x100 {\n a 100x60\n b 100x60\n}");
    let generated = create_untrained_model().0.generate(
        &GenerationRequest::new(Block::root(&full), Goal::Fill),
        0,
        &NOT_CANCELLED,
    );
    assert_eq!(generated.unwrap().invalid, 1);
}

#[test]
fn a_seed_decides_the_layout_and_a_grid_its_positions() {
    let (open, model) =
        (parse_screen("screen s 800x600 {\n a 91x21\n b\n c\n}"), create_untrained_model().0);
    let grid = Length::from_units(8);
    let request = GenerationRequest {
        grid: Some(grid),
        ..GenerationRequest::new(Block::root(&open), Goal::Fill)
    };
    let [one, same, other] =
        [1, 1, 2].map(|seed| model.generate(&request, seed, &NOT_CANCELLED).unwrap());
    assert!(one == same && one != other);
    assert!(
        one.rects.iter().flatten().all(|r| r.x.is_multiple_of(grid) && r.y.is_multiple_of(grid))
    );
}

#[test]
fn returns_none_when_cancelled_or_over_the_limit() {
    let (model, cancelled) = (create_untrained_model().0, AtomicBool::new(true));
    let create_screen =
        |count| parse_screen(&format!("screen s 900x900 {{\n{}}}", "a 9x9\n".repeat(count)));
    let (few, many) = (create_screen(2), create_screen(MAX_COMPONENTS + 1));
    let block = Block::root(&few);
    assert_eq!(model.generate(&GenerationRequest::new(block, Goal::Fill), 0, &cancelled), None);
    assert_eq!(
        model.propose_placements(&block, &few.children[0], Size::from_units(9, 9), 3, &cancelled),
        []
    );
    assert_eq!(
        model.generate(&GenerationRequest::new(Block::root(&many), Goal::Fill), 0, &NOT_CANCELLED),
        None
    );
}

#[test]
fn adds_only_types_that_the_project_has() {
    let (form, kinds) = (parse_screen(FORM), [Kind::new("gizmo")]);
    let request = GenerationRequest {
        kinds: &kinds,
        ..GenerationRequest::new(Block::root(&form), Goal::More)
    };
    let added =
        Models::built_in().transformer().generate(&request, 0, &NOT_CANCELLED).unwrap().added;
    assert!(!added.is_empty());
    assert!(added.iter().all(|(kind, _)| ["label", "input", "gizmo"].contains(&kind.as_str())));
}

#[test]
fn the_built_in_weights_continue_a_form() {
    let (form, label) =
        (parse_screen(FORM), Component { kind: Kind::new("label"), ..Default::default() });
    let models = Models::built_in();
    let placements = models.transformer().propose_placements(
        &Block::root(&form),
        &label,
        Size::from_units(80, 20),
        3,
        &NOT_CANCELLED,
    );
    assert_eq!((placements[0].0, placements.len()), (Rect::from_units(16, 112, 80, 20), 3));
}

#[test]
fn the_built_in_weights_align_a_column() {
    let noisy =
        parse_screen(&FORM.replace("at 112,48", "at 115,48").replace("at 16,80", "at 13,80"));
    let request = GenerationRequest::new(Block::root(&noisy), Goal::Refine);
    let rects =
        Models::built_in().transformer().generate(&request, 0, &NOT_CANCELLED).unwrap().rects;
    let lefts: Vec<Length> = rects.iter().flatten().map(|rect| rect.x).collect();
    assert_eq!(lefts, lefts[..2].repeat(3));
}

/// Training scores all steps at once; decoding scores one at a time, from its cache.
#[test]
fn cached_decoding_agrees_with_training() {
    let model = create_untrained_model().0;
    let example = Example::from_block(&Block::root(&parse_screen(FORM))).unwrap();
    let query = Task::GenT.create_ordered_query(&example, &mut Rng::with_seed(0));
    let prompt = prompt::Prompt::for_block(&query.create_request(&[]), &model.vocabulary).unwrap();
    let mut batch = TrainingBatch::default();
    batch.add(&prompt, &query.ground_truth, false);
    let loss = batch.compute_loss(&model.network, &mut None).unwrap().to_scalar::<f32>().unwrap();

    let decoder = decoder::Decoder::new(&model.network, &prompt);
    let (mut cursor, mut total) = (decoder.start(), 0.0);
    for &(_, rect) in &query.ground_truth {
        let (pick, mut known) = (cursor.predict_picks()[0].0, quantizer::PartialRect::default());
        cursor = cursor.begin_component(pick);
        for field in quantizer::Field::ALL {
            total -= cursor.predict_bins(pick, known, field)
                [prompt.quantizer.quantize_rect(rect)[field] as usize]
                .ln();
            known = known.with(field, field.get_value(rect));
        }
        cursor = cursor.finish(pick, rect);
    }
    assert!((total / 24.0 - loss).abs() < 1e-4, "{} {loss}", total / 24.0);
}

#[test]
fn every_parameter_gets_a_gradient() {
    let [examples, _] = Examples::split(&[vec![parse_screen(FORM); 5]]);
    let (model, parameters) = create_untrained_model();
    let loss = model.compute_loss(&examples, &mut Rng::with_seed(0)).unwrap();
    assert_eq!(parameters.list_without_gradient(&loss).unwrap(), [""; 0]);
}

#[test]
fn training_learns_and_resumes_exactly() {
    let examples = Examples::split(&[vec![parse_screen(FORM); 5]]);
    let base = create_untrained_model().1.copy_weights().unwrap();
    let base = base
        .encode(Transformer::FORMAT, &create_small_settings(), candle_core::DType::F32)
        .unwrap();
    let config = TrainingConfig { steps: 3, seconds: None, seed: 0 };
    let mut uninterrupted = Training::<Transformer>::start(&examples, Some(&base), config).unwrap();
    let before = uninterrupted.validate().unwrap();
    uninterrupted.step().unwrap();
    let mut resumed =
        Training::<Transformer>::resume(&examples, &uninterrupted.encode_checkpoint().unwrap())
            .unwrap();
    for training in [&mut uninterrupted, &mut resumed] {
        training.step().unwrap();
        assert!(training.validate().unwrap() < before);
    }
    assert!(uninterrupted.encode_best_model().unwrap() == resumed.encode_best_model().unwrap());
}
