//! Counts the nodes of a proof, and ends it at its limits.
//!
//! One node can have millions of moves, so the limits are checked by the work done, not by nodes alone.

/// The work between two checks. Listing a move or following a chain is one unit.
pub(super) const POLL_WORK: u64 = 1 << 14;
const NODE_WORK: u64 = 16;
const POLL_NODES: u64 = POLL_WORK / NODE_WORK;
/// How many checks a proved win may still take to write out its moves, once it is told to stop.
const GRACE_POLLS: u32 = 64;

/// The search was told to stop, or has used up its nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

#[derive(Clone, Copy)]
pub struct Meter<'a> {
    pub nodes: u64,
    /// The search stops soon after `nodes` passes this.
    pub node_limit: u64,
    work: u64,
    nodes_at_poll: u64,
    grace: u32,
    stopped: &'a dyn Fn(u64) -> bool,
}

impl<'a> Meter<'a> {
    /// `stopped` is asked now and then, with the nodes so far.
    pub fn new(stopped: &'a dyn Fn(u64) -> bool) -> Meter<'a> {
        Meter { nodes: 0, node_limit: u64::MAX, work: 0, nodes_at_poll: 0, grace: 0, stopped }
    }

    pub fn limited_to(self, node_limit: u64) -> Meter<'a> {
        Meter { node_limit, ..self }
    }

    /// The meter for going over what is already proved: it has no limit of nodes, and stops a little late.
    pub(super) fn with_grace(self) -> Meter<'a> {
        Meter { node_limit: u64::MAX, grace: GRACE_POLLS, ..self }
    }

    /// Takes over the count of such a meter.
    pub(super) fn resume_after(&mut self, other: Meter<'a>) {
        *self = Meter { node_limit: self.node_limit, grace: self.grace, ..other };
    }

    #[inline]
    pub(super) fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES) && self.nodes > self.node_limit {
            return Err(Stopped);
        }
        self.count_work(NODE_WORK)
    }

    #[inline]
    pub(super) fn count_work(&mut self, work: u64) -> Result<(), Stopped> {
        self.work += work;
        if self.work < POLL_WORK { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        // A node that lasts from one check to the next counts as many, so that a limit of nodes bounds the time.
        let is_one_node = self.nodes == self.nodes_at_poll;
        self.nodes += if is_one_node { POLL_NODES } else { 0 };
        (self.work, self.nodes_at_poll) = (0, self.nodes);
        if is_one_node && self.nodes > self.node_limit {
            return Err(Stopped);
        } else if (self.stopped)(self.nodes) {
            self.grace = self.grace.checked_sub(1).ok_or(Stopped)?;
        }
        Ok(())
    }
}
