//! How plans are chosen and how much they may cost, in hundredths of a unit of mass.

declare! {
    Planning from super::ratings::END;
    PLANNER_MARGIN: 0..=200, "How far under the best move the search may play the plan's";
    PLANNER_FORCED_MARGIN: 0..=600, "The same, for a plan that the user has set";
    PLANNER_HALLMARK_MARGIN: 0..=1000, "What a birth is worth to such a plan, and the scale of all else that it likes";
    PLANNER_SPARE: 0..=90, "How little such a plan cares, in percent, for more than a safe lead";
    PLANNER_MASS: 0..=300, "In choosing a plan, each unit of mass that it takes less what it loses";
    PLANNER_FIELD: 0..=300, "In choosing a plan, each hundred of force that it gains";
    PLANNER_DELAY: 0..=100, "Against each move that a plan still needs";
    PLANNER_CENTRE: 0..=1500, "What a centre is worth beyond its mass";
    PLANNER_FORK: 0..=100, "The percentage of a double hit's lesser gain that is counted as won";
    PLANNER_REPETITION: 0..=600, "Against repeating a position, for a side that is not behind";
    PLANNER_REVIEW: 2..=60, "The moves after which an unfinished plan is chosen anew";
    PLANNER_DANGER: 1..=600, "The least drop in the score that makes a move dangerous";
    PLANNER_TEMPO: 0..=2000, "The most that merely having the move is taken to be worth";
    RISK_LEAD: 1..=1000, "The lead or deficit from which play is safe or risky";
    RISK_CONTEMPT: 0..=400, "At full risk, the percentage of the deficit by which a draw is scorned";
    RISK_TRAP: 0..=200, "At full risk, the percentage of the deficit that is paid for a move to which every reply fails";
    RISK_TRADE: 0..=100, "At full risk, the percentage of the lead that is paid for an exchange";
}
