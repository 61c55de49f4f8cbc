//! A warm crowd allocates nothing, even as it closes up.
#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use outflow_orca::{Agent, Crowd, CrowdOptions, Member, Vec2, Wall};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_warm_crowd_allocates_nothing() {
    let member = |key: u64| {
        let out = Vec2::from_angle(key as f32 * 0.1);
        Member::new(key, Agent::new(out * 20.0, Vec2::ZERO, 0.4), -out, 1.5)
    };
    let mut members: Vec<Member> = (0..62).map(member).collect();
    let (mut crowd, options) = (Crowd::default(), CrowdOptions::new(3.0));
    for step in 0..300 {
        if step == 2 {
            ALLOCATIONS.set(0);
        }
        let walls = |_, list: &mut Vec<Wall>| list.push(Wall::new(Vec2::Y, 1.0));
        let velocities = crowd.solve(&members, &options, 0.1, |_, _| true, walls);
        for (member, velocity) in members.iter_mut().zip(velocities) {
            member.agent.velocity = velocity.unwrap();
            member.agent.position += member.agent.velocity * 0.1;
        }
    }
    assert_eq!(ALLOCATIONS.get(), 0);
}
