//! What the ranker is told of each type and size.

use reglet_layout::{Axis, Length, Rect};
use reglet_neural::ranker::FeatureMatrix;

use super::Shape;
use super::feature_vector::FeatureVector;
use super::votes::{CandidateScores, Entry, SCORE_KIND_COUNT, Votes};

pub(super) fn describe(scores: &CandidateScores, shortlist: &[Entry]) -> FeatureMatrix {
    let sum = |keep: &dyn Fn(Shape) -> bool| -> Votes {
        let kept = scores.entries.values().filter(|entry| keep(entry.shape));
        kept.fold([0.0; SCORE_KIND_COUNT], |sum, entry| {
            std::array::from_fn(|n| sum[n] + entry.votes[n])
        })
    };
    let all = sum(&|_| true);
    let totals: Votes = std::array::from_fn(|n| all[n] + scores.ends[n] + 1e-6);
    let mut inputs = FeatureVector::default();
    for entry @ Entry { shape, .. } in shortlist {
        let is_same_kind = |other: Shape| other.kind == shape.kind;
        let groups = [
            sum(&is_same_kind),
            sum(&|other| is_same_kind(other) && other.size.w == shape.size.w),
            sum(&|other| is_same_kind(other) && other.size.h == shape.size.h),
            scores.ends,
        ];
        for (n, total) in totals.into_iter().enumerate() {
            inputs.push_vote(entry.votes[n], total);
            groups.iter().for_each(|group| inputs.push_number(group[n] / total));
        }
        inputs.push_flag(scores.typed.is_some());
        inputs.push_flag(scores.typed.is_some() && scores.context.references[1].is_some());
        entry.descriptor.encode_category().into_iter().for_each(|role| inputs.push_flag(role));
        let text = scores.typed.map(|(_, descriptor)| descriptor.text).unwrap_or_default();
        let label_length = f32::from(text.label_length);
        inputs.push_amount(label_length / 100.0);
        inputs.push_flag(text.ends_with_colon);
        inputs.push_ratio(label_length + 1.0, f32::from(entry.descriptor.text.label_length) + 1.0);
        inputs.push_ratio(shape.size.w.to_f32() / shape.size.h.to_f32(), 1.0 + label_length / 2.0);
        describe_block(&mut inputs, scores, *shape);
    }
    FeatureMatrix::new(inputs.0, shortlist.len())
}

fn describe_block(
    inputs: &mut FeatureVector,
    scores: &CandidateScores,
    Shape { kind, size, .. }: Shape,
) {
    let (context, widths) = (scores.context, scores.widths());
    inputs.push_amount(context.anchors.len() as f32 / 50.0);
    inputs.push_flag(context.block.parent.flags.scroll);
    for age in 0..3 {
        let anchor = scores.last.and_then(|last| context.anchors.get(last.checked_sub(age)?));
        inputs.push_flag(anchor.is_some_and(|anchor| anchor.kind == *kind));
        inputs.push_flag(anchor.is_some_and(|anchor| anchor.rect.w == size.w));
        inputs.push_flag(anchor.is_some_and(|anchor| anchor.rect.h == size.h));
        inputs.push_flag(anchor.is_some_and(|anchor| anchor.descriptor.encode_category()[0]));
    }
    let last = scores.last.map_or(Rect::default(), |last| context.anchors[last].rect);
    let content = context.compute_content_bounds().unwrap_or_default();
    let available_extents = [
        (size.w, widths[0].unwrap_or_default()),
        (size.w, widths[1].unwrap_or_default()),
        (size.w, last.x - content.x),
        (size.h, context.canvas.h - content.bottom()),
        (size.h, context.canvas.h - last.y),
        (size.h, content.bottom() - last.bottom()),
    ];
    for (extent, available) in available_extents {
        inputs.push_flag(extent == available);
        inputs.push_flag(extent <= available);
        inputs.push_ratio(available.max(Length::TOLERANCE).to_f32(), extent.to_f32());
    }
    Axis::BOTH.into_iter().for_each(|axis| {
        inputs.push_ratio(
            last.size().on(axis).max(Length::TOLERANCE).to_f32(),
            size.on(axis).to_f32(),
        );
    });
    inputs.push_number(
        content.bottom().to_f32().min(context.canvas.h.to_f32()) / context.canvas.h.to_f32(),
    );
}
