//! Delivers each browser session's updates by long polling.
//!
//! A browser opens at most six connections to one server. With a stream for each page, a sixth page
//! would leave none for messages.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::{Mutex as AsyncMutex, Semaphore, mpsc};

use crate::host::Host;
use crate::previews::Previews;

/// How many requests may wait for `LONG_POLL_TIMEOUT`. The others wait for `SHORT_POLL_TIMEOUT`.
const MAX_LONG_POLLS: usize = 4;
const LONG_POLL_TIMEOUT: Duration = Duration::from_secs(25);
const SHORT_POLL_TIMEOUT: Duration = Duration::from_millis(50);
/// A session that has not been polled for this long is closed.
const SESSION_TIMEOUT: Duration = Duration::from_secs(120);

struct UpdateQueue {
    updates: Arc<AsyncMutex<mpsc::Receiver<String>>>,
    polled_at: Instant,
}

pub(crate) struct PolledSessions {
    pub previews: Arc<Previews>,
    host: Arc<dyn Host>,
    queues: Mutex<HashMap<u32, UpdateQueue>>,
    long_polls: Semaphore,
}

impl PolledSessions {
    pub fn new(previews: Arc<Previews>, host: Arc<dyn Host>) -> Self {
        Self {
            previews,
            host,
            queues: Mutex::default(),
            long_polls: Semaphore::new(MAX_LONG_POLLS),
        }
    }

    /// Starts a session and returns its id. Closes the expired ones.
    pub fn open(&self) -> u32 {
        let (sender, updates) = mpsc::channel(2);
        let id =
            self.previews.open(self.host.clone(), move |_, json| drop(sender.blocking_send(json)));
        let mut queues = self.queues.lock();
        let expired = queues.extract_if(|_, queue| queue.polled_at.elapsed() > SESSION_TIMEOUT);
        expired.for_each(|(id, _)| self.previews.close(id));
        queues.insert(
            id,
            UpdateQueue { updates: Arc::new(updates.into()), polled_at: Instant::now() },
        );
        id
    }

    /// The pending updates as a JSON array, which is empty after a timeout. `None` if there is no
    /// session `id`.
    pub async fn poll(&self, id: u32) -> Option<String> {
        let updates = self.queues.lock().get_mut(&id).map(|queue| {
            queue.polled_at = Instant::now();
            queue.updates.clone()
        })?;
        let permit = self.long_polls.try_acquire();
        let timeout = if permit.is_ok() { LONG_POLL_TIMEOUT } else { SHORT_POLL_TIMEOUT };
        let mut batch = Vec::new();
        let received =
            tokio::time::timeout(timeout, updates.lock().await.recv_many(&mut batch, 8)).await;
        (received != Ok(0)).then(|| format!("[{}]", batch.join(",")))
    }
}
