//! The weights of the static score, in hundredths of a unit of mass.

declare! {
    Evaluation from 0;
    TOWER[1..=15]: 0..=3000, "A tower of mass #";
    LEAD_SHARE: -500..=2000, "The lead in mass, as a share of all the mass on the board";
    FEW_TOWERS[1..=4]: -600..=600, "A side's number of towers is #";
    TEMPO: -200..=300, "Having the move";
    UNIT_INLAND[1..=3]: -200..=200, "A unit whose distance from the edge is #";
    TALL_INLAND[1..=3]: -300..=300, "A taller tower whose distance from the edge is #";
    UNIT_LINK: -100..=100, "A unit with an own tower beside it";
    TALL_LINK: -200..=200, "A taller tower with an own tower beside it";
    GUARDED_MASS: -100..=100, "Each unit of mass that an own tower could take back";
    MOBILITY[2..=6]: -200..=200, "Eight empty cells in reach of a tower whose reserve is # (or more, for the last)";
    CONTROL: -200..=200, "Eight cells that only this side hits";
    THREAT_NOW_LOOSE: -100..=300, "Each unit of the heaviest unguarded tower that the side to move hits";
    THREAT_NOW_GUARDED: -100..=300, "Each unit of the heaviest guarded tower that the side to move hits";
    THREAT_NEXT_LOOSE: -100..=300, "Each unit of the heaviest unguarded tower that the waiting side hits";
    THREAT_NEXT_GUARDED: -100..=300, "Each unit of the heaviest guarded tower that the waiting side hits";
    THREAT_NEXT_DOUBLE: -100..=300, "Each unit of the other unguarded towers that the waiting side hits";
    THREAT_NOW_CATAPULT: -100..=300, "Each unit of mass that the side to move may reach only by eating";
    THREAT_NEXT_CATAPULT: -100..=300, "Each unit of mass that the waiting side may reach only by eating";
    PLAN_CENTRE: -300..=1500, "Having a centre";
    PLAN_PARENT_PAIR: -300..=600, "Two towers that would be a centre if they stood side by side";
    PLAN_CATAPULT: -300..=300, "A loaded catapult";
    PLAN_RING: -200..=200, "An odd tower beside an own centre";
    FIELD_SPACE: -400..=400, "The force field summed over the board, each cell counted up to a cap";
    FIELD_SUPPORT: -400..=400, "Own force on an own tower";
    FIELD_SIEGE: -400..=400, "Own force on an enemy tower, times its mass";
    HUNT_DISTANCE: -100..=100, "For the side ahead, each step from the last enemy towers to its nearest own";
    OPPOSITION: -600..=600, "With units alone, the side to move stands an odd number of steps from the nearest enemy";
}
