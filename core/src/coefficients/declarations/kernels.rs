//! The heights of the kernels. Between its peak and its rim a kernel is a straight slope. `shape.rs` keeps it a falling one.

declare! {
    Kernels from super::evaluation::END;
    KERNEL_PEAK[1..=15]: 0..=200, "The force of a tower of mass # on its own cell";
    KERNEL_RIM[1..=15]: 0..=200, "The force of a tower of mass # as far away as its reserve lasts";
    KERNEL_FRINGE[1..=15]: 0..=100, "The force of a tower of mass # one step beyond its reserve";
    CENTRE_PEAK: 0..=100, "The added force of each tower of a centre on its own cell";
    CENTRE_RIM: 0..=100, "The added force of each tower of a centre two steps away";
    CATAPULT_PEAK: 0..=100, "The added force of a loaded catapult on its runner's cell";
    CATAPULT_RIM: 0..=100, "The added force of a loaded catapult six steps away";
}
