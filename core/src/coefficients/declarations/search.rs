//! The search's margins, in hundredths of a unit of mass, and its depths, in plies.

declare! {
    Search from super::ordering::END;
    ASPIRATION_WINDOW: 5..=300, "Half the width of the first window round the last score";
    FULL_WIDTH_DEPTH: 1..=30, "The depth from which the principal variation also tries the moves that are no candidates";
    RAZOR_DEPTH: 0..=30, "Razoring: the greatest depth at which only takes are tried far under alpha";
    RAZOR_MARGIN: 50..=9000, "The shortfall under alpha, for each ply of depth, at which only takes are tried";
    STATIC_CUT_DEPTH: 0..=12, "Reverse futility: the greatest depth at which a high static score ends a node";
    STATIC_CUT_MARGIN: 10..=500, "The lead over beta needed for that, for each ply of depth";
    STATIC_CUT_IMPROVING: 0..=300, "What that lead may lack if the static score has risen since the last own move";
    NULL_REDUCTION: 1..=6, "The plies by which the search after a null move is shortened, at least";
    NULL_DEPTH_DIVISOR: 2..=10, "The plies of depth that shorten it by one more";
    NULL_TOWERS: 1..=64, "The towers that a side needs before a null move is tried, since with few zugzwang is common";
    NO_HINT_DEPTH: 2..=120, "Internal iterative reduction: the depth from which a node without a table move is searched one ply less";
    FUTILITY_DEPTH: 0..=12, "The greatest depth at which quiet moves are skipped for a low static score";
    FUTILITY_BASE: 0..=600, "The shortfall under alpha needed for that";
    FUTILITY_MARGIN: 10..=500, "The further shortfall needed, for each ply of depth";
    LATE_MOVE_BASE: 1..=60, "Late-move pruning: the moves tried before quiet ones are skipped";
    LATE_MOVE_GROWTH: 10..=800, "The further moves tried, in hundredths, times the square of the depth";
    LATE_MOVE_WORSENING: 20..=100, "The percentage of those moves that is tried if the static score has not risen";
    LOSING_MOVE_MARGIN: 0..=600, "SEE pruning: the loss in an exchange for which a move is skipped, for each ply of depth";
    REDUCTION_DEPTH: 2..=5, "The depth from which late moves are reduced";
    REDUCTION_BASE: -100..=300, "The reduction of every late move, in hundredths of a ply";
    REDUCTION_GROWTH: 0..=150, "The same, times the logarithms of the depth and of the move's number";
    REDUCTION_CUT_NODE: 0..=300, "The added reduction where a cut is expected, in hundredths of a ply";
    REDUCTION_RATING: 1000..=32000, "The rating and history that undo one ply of reduction";
    HISTORY_BONUS: 10..=600, "What a cut adds to a move's history, for each ply of depth";
    HISTORY_GAIN: 0..=100, "What each point of a quiet move's usual gain in static score adds to its history";
    GAIN_LIMIT: 50..=1000, "The greatest such gain or loss that is counted";
    GAIN_CREDIT: -100..=300, "What is added to every such gain";
    PREVIEW_DEPTH: 2..=120, "The depth from which every quiet move is scored before the first is searched";
    PREVIEW_GAIN: 0..=200, "What each point of its gain then adds to half of its rating";
    LAZY_MARGIN: 100..=9000, "How far over beta a guess from the last score must be to stand for the static one";
    QUIESCENCE_MARGIN: 0..=800, "How far under alpha a take's expected gain may leave the score";
    QUIESCENCE_WIDTH: 1..=12, "The takes tried in a node of the quiescence search";
    QUIESCENCE_PLIES: 1..=24, "The plies of quiescence search after which only the best take is tried";
    SOWINGS_KEPT: 1..=8, "The taking sowings of one tower that are tried, each with other victims";
    ENDING_TOWERS: 0..=12, "With this many towers on the board or fewer, no move is skipped";
    TIME_MOVES_LEFT: 5..=60, "The moves for which the clock is planned to last";
    TIME_INCREMENT_SHARE: 0..=100, "The percentage of the increment that is planned for this move";
    TIME_UNSTABLE: 100..=300, "The percentage of the planned time that a new best move gets";
    TIME_STABLE: 50..=100, "The percentage of that which is left after each iteration that keeps the move";
    TIME_FALL: 20..=2000, "The fall of the score in two iterations that would double the time";
    TIME_OVERRUN: 100..=800, "The percentage of the planned time at which a search is broken off";
}
