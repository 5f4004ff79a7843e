//! The terms of a move's rating. A move rated 100 higher is e times as likely to be the best.

declare! {
    Ratings from super::threats::END;
    RATE_POLICY: 0..=200, "Each unit of the network's logit for the move";
    RATE_OUTLOOK: 0..=200, "Each hundred by which the static score rises, beyond the mass won";
    RATE_REPLY: -200..=0, "Each hundred by which the opponent's likeliest takes would lower the static score";
    RATE_MOVE: -600..=600, "An R";
    RATE_EAT: -600..=600, "A G";
    RATE_MERGE: -600..=600, "A B";
    RATE_SOW: -600..=600, "A T";
    RATE_BURST: -600..=600, "An S";
    RATE_BIRTH: -600..=600, "An N";
    RATE_WIN: 2000..=20000, "Taking the last enemy tower";
    RATE_CAPTURED: 0..=600, "Each unit of enemy mass that is merged with";
    RATE_DESTROYED: 0..=600, "Each unit of enemy mass that is eaten or destroyed";
    RATE_SPENT: -600..=0, "Each unit of own mass that is eaten";
    RATE_CHILD: 0..=600, "Each unit of a child's mass";
    RATE_GROWTH: -200..=200, "Each unit of reserve that a merge adds to the heavier of two own towers";
    RATE_RISK: -600..=0, "Each unit by which the opponent's best exchange grows";
    RATE_ESCAPE: 0..=600, "Each unit by which the opponent's best exchange shrinks";
    RATE_PERIL: -200..=0, "Each hundred by which the gravest threat to an own tower grows";
    RATE_ATTACK: 0..=200, "Each hundred by which the gravest threat to an enemy tower grows";
    RATE_DOUBLE_HIT: 0..=600, "Newly threatening to win on two cells";
    RATE_BAIT: -200..=300, "Offering a tower that only a heavier one can take, and at a loss";
    RATE_FIELD: 0..=300, "Each hundred of force gained over the board, each cell counted up to a cap";
    RATE_APPROACH: -100..=100, "Each step nearer to the nearest enemy, for a side that is not behind";
    RATE_OWN_CENTRE: 0..=1000, "Making a centre, or against giving it up";
    RATE_ENEMY_CENTRE: 0..=1000, "Breaking the enemy's centre";
    RATE_SPLIT_FORCE: -300..=0, "Each hundred of enemy force on the cells of a split";
    RATE_SPLIT_COVER: 0..=300, "Each enemy tower that a split covers";
    RATE_SPLIT_CHOICE: 0..=600, "Destroying on a cell of negative balance or merging on another, or against the reverse";
    RATE_SAFE_END: 0..=300, "Against an R that ends on a cell of negative balance";
    RATE_BARRIER: 0..=300, "An R that puts a non-multiple in an enemy runner's way";
    RATE_CONDENSATE: 0..=300, "An R that lays a multiple in an own runner's reach";
    RATE_FREE_CRADLE: 0..=300, "An R that frees a cell for a birth";
    RATE_FREE_WAY: 0..=100, "Each cell that an R opens to other own towers";
    RATE_SOUND_SHOT: 0..=600, "Eating own towers to take at least as much, with a better force field";
    RATE_WASTE: -1000..=0, "Eating own towers otherwise";
    RATE_HEAVIEST_LAST: 0..=300, "Of several enemy towers, a G takes the heaviest last";
    RATE_LAST_MERGE: 0..=600, "A G merges with its last victim where no enemy hits, or against eating it there";
    RATE_RETREAT: 0..=600, "A G leaves a cell that is hit and merges with a unit that is not";
    RATE_RETREAT_STEP: -100..=0, "Each step of that retreat";
    RATE_RING: 0..=600, "In defence, a 3 that joins the ring round the centre";
}
