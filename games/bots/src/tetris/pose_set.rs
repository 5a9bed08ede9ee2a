//! The states of a piece that a search has been to.

/// A hash table with open addressing. A search asks it thousands of times a round.
#[derive(Clone, Debug)]
pub(super) struct PoseSet {
    /// A power of two of them, at most half full. 0 is free.
    slots: Vec<u64>,
    count: usize,
}

impl PoseSet {
    /// It grows when it has more `states` than this power of two.
    pub(super) fn with_room(states: usize) -> Self {
        Self {
            slots: vec![0; 2 * states],
            count: 0,
        }
    }

    /// Whether `state`, which is not 0, is new.
    #[inline]
    pub(super) fn insert(&mut self, state: u64) -> bool {
        if 2 * self.count == self.slots.len() {
            self.grow();
        }
        self.add(state)
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_room(2 * self.count));
        old.slots
            .into_iter()
            .filter(|&state| state != 0)
            .for_each(|state| _ = self.add(state));
    }

    #[inline]
    fn add(&mut self, state: u64) -> bool {
        // Multiplying by 2^64 over the golden ratio mixes the top bits best, so those pick the slot.
        let mixed = state.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (mixed >> (64 - self.slots.len().ilog2())) as usize;
        while self.slots[slot] != 0 {
            if self.slots[slot] == state {
                return false;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = state;
        self.count += 1;
        true
    }
}
