"""`kata site`: the course as a static web page, judged by this same engine in the browser."""
