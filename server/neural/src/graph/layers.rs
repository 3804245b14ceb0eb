//! The layers, over a batch of graphs that is held as one graph.

use candle_core::{Device, Result, Tensor};
use candle_nn::{Init, VarBuilder};

use crate::kernels::{create_matrix, matmul, normalise, relu};

pub fn create_weights(
    inputs: usize,
    outputs: usize,
    name: &str,
    source: &VarBuilder,
) -> Result<Tensor> {
    let stdev = (inputs as f64).sqrt().recip();
    source.get_with_hints((inputs, outputs), name, Init::Randn { mean: 0.0, stdev })
}

pub fn create_indices(values: Vec<u32>) -> Result<Tensor> {
    let count = values.len();
    Tensor::from_vec(values, count, &Device::Cpu)
}

/// Two fully connected layers.
pub struct Perceptron {
    first: Tensor,
    bias: Tensor,
    second: Tensor,
}

impl Perceptron {
    pub fn new([inputs, hidden, outputs]: [usize; 3], source: VarBuilder) -> Result<Self> {
        Ok(Self {
            first: create_weights(inputs, hidden, "first", &source)?,
            bias: source.get_with_hints((1, hidden), "bias", Init::Const(0.0))?,
            second: create_weights(hidden, outputs, "second", &source)?,
        })
    }

    pub fn forward(&self, rows: &Tensor) -> Result<Tensor> {
        let ones = create_matrix(vec![1.0; rows.dim(0)?], 1)?;
        // As a product, the bias has a much cheaper gradient than as a broadcast.
        let hidden = (matmul(rows, &self.first)? + matmul(&ones, &self.bias)?)?;
        matmul(&relu(&hidden)?, &self.second)
    }
}

/// The nodes at one end of every edge.
pub struct EdgeEndpoints {
    nodes: Tensor,
    /// For each node, the reciprocal of its number of these edges, in every column.
    inverse_degrees: Tensor,
}

impl EdgeEndpoints {
    pub fn new(nodes: Vec<u32>, node_count: usize, width: usize) -> Result<Self> {
        let mut degrees = vec![0.0_f32; node_count];
        nodes.iter().for_each(|&node| degrees[node as usize] += 1.0);
        let inverse_degrees =
            degrees.iter().flat_map(|d| std::iter::repeat_n(d.max(1.0).recip(), width));
        Ok(Self {
            inverse_degrees: create_matrix(inverse_degrees.collect(), width)?,
            nodes: create_indices(nodes)?,
        })
    }

    pub fn gather(&self, nodes: &Tensor) -> Result<Tensor> {
        nodes.index_select(&self.nodes, 0)
    }

    /// Each node's mean over its edges.
    fn pool(&self, edges: &Tensor) -> Result<Tensor> {
        self.inverse_degrees.zeros_like()?.index_add(&self.nodes, edges, 0)? * &self.inverse_degrees
    }
}

/// The paper's graph convolution (A.4): one layer over each triple of source, edge and target,
/// average pooling at the nodes, and a second layer there. Both outputs are residual.
pub struct Convolution {
    source: Tensor,
    edge: Tensor,
    target: Tensor,
    edge_update: Tensor,
    node_update: Perceptron,
}

impl Convolution {
    pub fn new(width: usize, source: VarBuilder) -> Result<Self> {
        let square = |name| create_weights(width, width, name, &source);
        Ok(Self {
            source: square("source")?,
            edge: square("edge")?,
            target: square("target")?,
            edge_update: square("edge_update")?,
            node_update: Perceptron::new([3 * width, 2 * width, width], source.pp("node_update"))?,
        })
    }

    /// The new nodes and edges.
    pub fn forward(
        &self,
        nodes: &Tensor,
        edges: &Tensor,
        [sources, targets]: &[EdgeEndpoints; 2],
    ) -> Result<(Tensor, Tensor)> {
        let own_rect = normalise(nodes)?;
        let ends = (sources.gather(&matmul(&own_rect, &self.source)?)?
            + targets.gather(&matmul(&own_rect, &self.target)?)?)?;
        let triples = relu(&(ends + matmul(&normalise(edges)?, &self.edge)?)?)?;
        let pooled = Tensor::cat(&[own_rect, sources.pool(&triples)?, targets.pool(&triples)?], 1)?;
        Ok((
            (nodes + self.node_update.forward(&pooled)?)?,
            (edges + matmul(&triples, &self.edge_update)?)?,
        ))
    }
}
