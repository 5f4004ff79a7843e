//! What makes a threat grave, in hundredths of a unit of mass.

declare! {
    Threats from super::search::END;
    HIT_COUNT: 0..=200, "Each enemy tower that hits the victim";
    HIT_MULTIPLE: 0..=200, "The victim is a multiple of an attacker, which may so eat it";
    HIT_MASS: 0..=200, "Each unit of the victim's mass";
    HIT_LOSS: 0..=300, "Each unit of mass that the exchange on its cell would cost";
    HIT_SHARE: 0..=2000, "The victim's mass, as a share of all the mass on the board";
    HIT_GUARD: -200..=0, "Each own tower that hits the victim's cell";
    HIT_SIEGE: 0..=200, "Each enemy tower round the victim, less each own";
    HIT_DOUBLE: 0..=600, "An attacker that would gain here threatens a second tower too";
    HIT_CENTRE: 0..=2000, "The victim belongs to a centre";
}
