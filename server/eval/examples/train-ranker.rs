//! Trains the built-in rankers on a directory with one `.layout` file for each product.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use reglet_eval::placement::{Corpus, TrainingProduct, TrainingSampler};
use reglet_neural::placement::PlacementNetwork;
use reglet_neural::ranker::{self, RankerTrainingConfig};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BATCH_COUNT: u64 = 4;
const QUERIES_PER_BATCH: usize = 8;
const WARM_UP_STEPS: f64 = 50.0;
const CHECKPOINT_INTERVAL: u64 = 250;
const SHAPE_CONFIG: RankerTrainingConfig = RankerTrainingConfig {
    hidden: [32, 16],
    members: 3,
    epochs: 2,
    rate: 0.004,
    weight_decay: 0.1,
    dropout: 0.1,
};

#[derive(Parser)]
struct Arguments {
    /// The directory of products
    data: PathBuf,
    /// The directory for the weight files
    #[arg(long)]
    out: PathBuf,
    /// A checkpoint of the placement network to start from
    #[arg(long)]
    start: Option<PathBuf>,
    /// The products to exclude from training
    #[arg(long, value_delimiter = ',')]
    hold_out: Vec<String>,
    /// The training time of the placement network; 0 skips it
    #[arg(long, default_value_t = 27.0)]
    minutes: f64,
    /// The number of samples for the ranker of types and sizes; 0 skips it
    #[arg(long, default_value_t = 100_000)]
    shape_samples: u64,
    /// The peak learning rate
    #[arg(long, default_value_t = 0.002)]
    rate: f64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut paths = fs::read_dir(&arguments.data)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "layout"));
    paths.retain(|path| {
        !arguments.hold_out.iter().any(|name| path.file_stem() == Some(name.as_ref()))
    });
    paths.sort();
    let mut products = Vec::new();
    for (index, path) in paths.into_iter().enumerate() {
        let screens = reglet_syntax::parse(fs::read_to_string(&path)?).into_screens();
        products.extend(TrainingProduct::create_variants(
            Corpus { files: vec![(path.into(), screens)] },
            index,
        ));
    }
    let sampler = TrainingSampler::new(&products);
    if arguments.shape_samples > 0 {
        let samples = sampler.create_shape_samples(arguments.shape_samples);
        let report = |loss| eprintln!("shape loss {loss:.3}");
        let weights = ranker::train(&samples.iter().collect::<Vec<_>>(), SHAPE_CONFIG, report)?;
        fs::write(arguments.out.join("shape.safetensors"), weights)?;
    }
    if arguments.minutes > 0.0 {
        train_placement(&arguments, &sampler)?;
    }
    Ok(())
}

fn train_placement(arguments: &Arguments, sampler: &TrainingSampler) -> Result<()> {
    let start_time = Instant::now();
    let checkpoint = arguments.start.as_ref().map(fs::read).transpose()?;
    let (network, parameters, mut optimiser) =
        PlacementNetwork::create_trainable(checkpoint.as_deref(), arguments.seed)?;
    let (mut rng, mut losses) = (fastrand::Rng::with_seed(arguments.seed), Vec::new());
    loop {
        let remaining = 1.0 - start_time.elapsed().as_secs_f64() / (60.0 * arguments.minutes);
        let factor =
            ((optimiser.steps() + 1) as f64 / WARM_UP_STEPS).min(1.3 * remaining).clamp(0.0, 1.0);
        let seeds: Vec<u64> = (0..BATCH_COUNT).map(|_| rng.u64(..)).collect();
        let compute_loss = |&seed: &u64| sampler.compute_loss(&network, seed, QUERIES_PER_BATCH);
        losses.push(optimiser.step(&seeds, arguments.rate * factor, compute_loss)?);
        if optimiser.steps() % CHECKPOINT_INTERVAL == 1 || remaining <= 0.0 {
            fs::write(
                arguments.out.join("placement.safetensors"),
                PlacementNetwork::encode_parameters(&parameters)?,
            )?;
            let query_count = optimiser.steps() * BATCH_COUNT * QUERIES_PER_BATCH as u64;
            let mean_loss = losses.iter().sum::<f32>() / losses.len() as f32;
            eprintln!("{:.0?}: {query_count} queries, loss {mean_loss:.3}", start_time.elapsed());
            losses.clear();
        }
        if remaining <= 0.0 {
            return Ok(());
        }
    }
}
