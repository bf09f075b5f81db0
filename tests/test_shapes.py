from nnkata import check, inputs, tf

HINTS = [
    "Make a small table in Python, try each of the lesson's tools on it, and look at the shape of "
    "what comes back. For the cards, deal six of them to two players on paper.",
    "A shape is a tuple, so you can index it from the end. The border needs a slice for each axis, "
    "from the second position up to the last. Lay the cards out with one round in each row: each "
    "player's cards are then a column.",
    "measure needs x.ndim, x.size and x.shape[-1]. The slice is 1:-1, on both axes. Reshape the "
    "cards to (-1, players), and then take .T.",
]


def measure(x):
    return {"rank": tf.rank(x), "size": tf.size(x), "last_length": tf.shape(x)[-1]}


def trim_border(image):
    return tf.slice(tf.cast(image, tf.float64), begin=[1, 1], size=tf.shape(image) - 2)


def deal_cards(cards, players):
    return tf.transpose(tf.reshape(tf.cast(cards, tf.float64), [-1, players]))


players = inputs.size("players")

test_a_table = check(measure, x=inputs.array("rows columns", 1, 9, step=1)).sized(
    rows=(3, 4), columns=(5, 6)
)
test_any_rank = (
    check(measure, x=inputs.array("... columns"))
    .sized((1, 4), extra_axes=(0, 3))
    .says(
        "Your result goes wrong for some other arrays. There may be one to four axes, of any "
        "length, and every axis and element counts."
    )
)

test_an_image = check(trim_border, image=inputs.array("rows columns", 1, 9, step=1)).sized((4, 5))
test_the_smallest_images = (
    check(trim_border, image=inputs.array("rows columns", 1, 9, step=1))
    .sized((3, 4))
    .says(
        "Your result goes wrong when only one row or column is left. It is still a table, with two "
        "axes."
    )
)
test_an_image_of_integers = test_an_image.but(image=inputs.among("rows columns", range(-3, 10)))
test_larger_images = check(trim_border, image=inputs.decimals("rows columns")).sized((3, 9))

test_a_deal = check(deal_cards, cards=inputs.permutation("players*rounds"), players=players)
test_one_player_or_one_round = test_a_deal.sized((1, 2)).says(
    "Your result goes wrong for one player or one round. It still has two axes, with a row for "
    "each player."
)
test_any_cards = check(deal_cards, cards=inputs.decimals("players*rounds"), players=players).sized(
    (2, 8)
)
