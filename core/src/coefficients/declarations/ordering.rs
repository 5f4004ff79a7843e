//! The search's quick ratings of the operations, on the scale of its history scores.

declare! {
    Ordering from super::kernels::END;
    ORDER_POLICY: 0..=200, "Each hundredth of the logarithm of a move's probability under the policy";
    ORDER_POLICY_BEST: -16000..=32000, "A move of which the policy is certain";
    ORDER_ESCAPE: 0..=8000, "Without a policy, like all that follow: each unit of an endangered tower that moves";
    ORDER_LOOSE: 0..=8000, "Against each unit that ends unguarded under an enemy hit";
    ORDER_CONTESTED: 0..=8000, "Against each unit that ends guarded under an enemy hit";
    ORDER_ATTACK: 0..=8000, "Ending safely within reach of an unguarded enemy tower";
    ORDER_MERGE: -8000..=8000, "A merge of own towers";
    ORDER_SPLIT: -16000..=8000, "A split that takes nothing";
    ORDER_BIRTH: -8000..=16000, "A birth";
}
