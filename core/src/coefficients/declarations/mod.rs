//! The name, range and meaning of every coefficient, one file for each group.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// Declares a group: an [`Id`] constant for each entry, whose name in files is the constant's in
/// lower case. `NAME[1..=15]` is a series, `name_1` to `name_15`, in whose meaning `#` stands for
/// the number; [`Id::nth`] picks a member.
macro_rules! declare {
    ($group:ident from $start:expr; $($name:ident $([$first:literal..=$last:literal])?: $range:expr, $meaning:literal;)*) => {
        /// One byte for each coefficient, so that a field's offset is its place in the group.
        #[repr(C)]
        #[allow(non_snake_case)]
        struct Layout {
            $($name: [u8; 1 $(+ $last - $first)?],)*
        }

        $(
            #[doc = $meaning]
            pub const $name: super::Id = super::Id(($start + std::mem::offset_of!(Layout, $name)) as u16);
        )*

        pub(super) const END: usize = $start + size_of::<Layout>();

        pub(super) const ENTRIES: &[super::Entry] = &[$(super::Entry {
            name: stringify!($name),
            series: &[$($first..=$last)?],
            range: $range,
            meaning: $meaning,
            group: super::Group::$group,
        }),*];
    };
}

pub mod evaluation;
pub mod kernels;
pub mod ordering;
pub mod planning;
pub mod ratings;
pub mod search;
pub mod threats;

const GROUPS: &[&[Entry]] = &[
    evaluation::ENTRIES,
    kernels::ENTRIES,
    ordering::ENTRIES,
    search::ENTRIES,
    threats::ENTRIES,
    ratings::ENTRIES,
    planning::ENTRIES,
];

/// What a coefficient acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// A weight of the static score.
    Evaluation,
    /// A height of a kernel of the force field.
    Kernels,
    /// A weight of the quick operation ratings that order moves in the search.
    Ordering,
    /// A margin, depth or share of time in the search.
    Search,
    /// A weight of a threat's rating.
    Threats,
    /// A weight of the operation ratings of analysis and planning.
    Ratings,
    /// A weight or margin of the planner.
    Planning,
}

impl Group {
    pub fn name(self) -> &'static str {
        match self {
            Group::Evaluation => "evaluation",
            Group::Kernels => "kernels",
            Group::Ordering => "ordering",
            Group::Search => "search",
            Group::Threats => "threats",
            Group::Ratings => "ratings",
            Group::Planning => "planning",
        }
    }

    /// What a change in this group does, as a sentence for users.
    pub fn effect(self) -> &'static str {
        match self {
            Group::Evaluation => "The static score: what a change adds to these terms is added to the network's score.",
            Group::Kernels => "The force field, and through its terms the static score and the operation ratings.",
            Group::Ordering => "The order in which the search tries quiet moves, and how far it reduces them.",
            Group::Search => "What the search prunes and reduces, and how it spends a clock.",
            Group::Threats => "Which threats the analysis calls grave, and through that the operation ratings.",
            Group::Ratings => "The operation ratings. Among good moves, the engine prefers those that a change raises.",
            Group::Planning => "Which plans and dangers are found, and what a style or a risk may cost in play.",
        }
    }

    /// Whether it is part of the static score.
    pub fn is_scored(self) -> bool {
        matches!(self, Group::Evaluation | Group::Kernels)
    }
}

struct Entry {
    name: &'static str,
    /// The numbers of a series; none for a single value.
    series: &'static [RangeInclusive<u8>],
    range: RangeInclusive<i32>,
    meaning: &'static str,
    group: Group,
}

/// What is known of one coefficient.
#[derive(Debug)]
pub struct Declaration {
    pub name: String,
    pub range: RangeInclusive<i32>,
    pub meaning: String,
    pub group: Group,
    /// The name of its series, or its own: the term that it belongs to.
    pub term: String,
}

/// Names one coefficient.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u16);

impl Id {
    pub const COUNT: usize = planning::END;

    pub fn all() -> impl Iterator<Item = Id> + Clone {
        (0..Id::COUNT as u16).map(Id)
    }

    /// The coefficient of this name, in any letter case.
    pub fn named(name: &str) -> Option<Id> {
        Id::all().find(|id| id.declaration().name.eq_ignore_ascii_case(name))
    }

    /// The member of a series that comes `offset` after this, its first.
    #[inline(always)]
    pub const fn nth(self, offset: u8) -> Id {
        Id(self.0 + offset as u16)
    }

    /// Its place in [`Id::all`]. Not stable between releases: files hold names.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn declaration(self) -> &'static Declaration {
        static ALL: LazyLock<Vec<Declaration>> =
            LazyLock::new(|| GROUPS.iter().copied().flatten().flat_map(Entry::declarations).collect());
        &ALL[self.index()]
    }
}

impl Entry {
    fn declarations(&self) -> Vec<Declaration> {
        let term = self.name.to_ascii_lowercase();
        let declare = |name, meaning| Declaration {
            name,
            range: self.range.clone(),
            meaning,
            group: self.group,
            term: term.clone(),
        };
        match self.series.first() {
            None => vec![declare(term.clone(), self.meaning.to_owned())],
            Some(numbers) => numbers
                .clone()
                .map(|n| declare(format!("{term}_{n}"), self.meaning.replace('#', &n.to_string())))
                .collect(),
        }
    }
}
