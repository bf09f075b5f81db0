from nnkata import check, inputs, tf

HINTS = [
    "Write down the shapes of both arguments and of the result. The axis that is missing from the "
    "result is the one that is added along.",
    "That axis must come last on the left of the product, and first on the right. In the first two "
    "functions it already does. In the third, the rows of b must first become columns.",
    "The first two are both amounts @ prices. The third is the product of a and b.T.",
]


def basket_price(amounts, prices):
    return tf.tensordot(tf.cast(amounts, tf.float64), tf.cast(prices, tf.float64), axes=1)


def shop_bills(amounts, prices):
    return tf.matmul(tf.cast(amounts, tf.float64), tf.cast(prices, tf.float64))


def row_dots(a, b):
    return tf.matmul(tf.cast(a, tf.float64), tf.cast(b, tf.float64), transpose_b=True)


def small(axes):
    return inputs.array(axes, 1, 5, step=1)


def integers(axes):
    return inputs.among(axes, range(-3, 6))


INTEGERS = "Your result goes wrong when integers meet floats. The result may need fractions."

test_a_basket = check(basket_price, amounts=small("goods"), prices=small("goods"))
test_any_basket = check(
    basket_price, amounts=inputs.decimals("goods"), prices=inputs.decimals("goods")
).sized((1, 12))
test_a_basket_of_integers = check(
    basket_price, amounts=integers("goods"), prices=inputs.array("goods")
).says(INTEGERS)

# Square matrices come first: there, a wrong product gives numbers to explain, not a crash.
test_square_bills = check(shop_bills, amounts=small("n n"), prices=small("n n")).sized((2, 3))
test_bills_of_any_shape = check(
    shop_bills, amounts=inputs.decimals("shoppers goods"), prices=inputs.decimals("goods shops")
).sized((1, 5))
test_bills_for_integers = check(
    shop_bills, amounts=integers("shoppers goods"), prices=inputs.array("goods shops")
).says(INTEGERS)

test_square_dots = check(row_dots, a=small("n n"), b=small("n n")).sized((2, 3))
test_dots_of_any_shape = check(row_dots, a=inputs.decimals("n k"), b=inputs.decimals("m k")).sized(
    (1, 5)
)
test_dots_with_integers = check(row_dots, a=integers("n k"), b=inputs.array("m k")).says(INTEGERS)
