from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "There are three stretches: the climb, the glide, and the level stretch after total_steps. "
    "First decide which of them step is in.",
    "progress is 0 where the warm-up ends and 1 at total_steps, so take warmup_steps from both "
    "step and total_steps. Past 1 the cosine would rise again, so stop it there.",
    "If step < warmup_steps, return the straight line: that never divides by 0. If step >= "
    "total_steps, return final_rate. Otherwise use the lesson's three lines, with "
    "math.cos(math.pi * progress).",
]


def warmup_cosine_rate(step, peak_rate, warmup_steps, total_steps, final_rate=0.0):
    schedule = tf.keras.optimizers.schedules.CosineDecay(
        initial_learning_rate=tf.zeros_like(peak_rate),
        decay_steps=total_steps - warmup_steps,
        alpha=final_rate / peak_rate,
        warmup_target=peak_rate,
        warmup_steps=warmup_steps,
    )
    return schedule(step)


def one_of(*values):
    return st.sampled_from(values)


def next_to(steps):
    return st.builds(lambda step, offset: step + offset, steps, one_of(0, -1, 1))


warmup, total = inputs.pick(10, 8, 20), inputs.pick(40, 50, 60)
short_warmup = inputs.pick(0, 1, 2)
peak = inputs.pick(0.001, 1.0, 0.0123456, 30.0, 0.0006)

test_the_warm_up = check(
    warmup_cosine_rate,
    step=one_of(2, 3, 5, 6),
    peak_rate=one_of(0.5, 2.0, 0.4, 0.8),
    warmup_steps=warmup,
    total_steps=total,
)
test_the_glide = test_the_warm_up.but(step=one_of(25, 22, 28, 32, 36)).says(
    "Your rate goes wrong after the warm-up. From warmup_steps to total_steps it follows half a "
    "wave of the cosine, from peak_rate down to final_rate, which is 0 by default."
)
test_a_final_rate = test_the_warm_up.but(
    step=one_of(25, 5, 32, 3, 36), final_rate=one_of(0.1, 0.25, 0.05)
).says(
    "Your rate goes wrong with a final_rate. The climb still starts from 0, and the glide still "
    "starts from peak_rate. Only the level that it ends on moves."
)
test_after_the_end = test_the_warm_up.but(
    step=one_of(70, 65, 90, 125, 1000), final_rate=one_of(0.1, 0.0, 0.25)
).says("Your rate goes wrong after total_steps. From there on it stays at final_rate for good.")
test_where_the_stretches_meet = test_a_final_rate.but(
    step=st.one_of(next_to(warmup), next_to(total), one_of(0, 1))
).says(
    "Your rate goes wrong at the start or end of a stretch. It is 0 at step 0, reaches peak_rate "
    "at warmup_steps, and reaches final_rate at total_steps."
)
test_little_or_no_warm_up = test_a_final_rate.but(
    step=one_of(0, 1, 0, 2, 3),
    warmup_steps=short_warmup,
    total_steps=st.builds(lambda steps, more: steps + more, short_warmup, one_of(1, 2, 10)),
).says(
    "Your rate goes wrong when a stretch is very short. With no warm-up, step 0 has the peak rate. "
    "The glide may be a single step long."
)
test_long_runs_and_other_rates = check(
    warmup_cosine_rate,
    step=one_of(1, 375, 1999, 2001, 54_321, 99_000, 250_001, 600_000),
    peak_rate=peak,
    warmup_steps=one_of(2000, 700, 0, 90_000),
    total_steps=one_of(100_000, 600_000),
    final_rate=st.builds(lambda rate, part: rate * part, peak, one_of(0.1, 0.0, 1.0, 0.75)),
).says(
    "Your rate goes wrong in a long run, or with other rates. Use every argument as given, and "
    "round nothing. final_rate may be as high as peak_rate."
)
