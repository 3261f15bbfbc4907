from playwright.sync_api import expect


def heading(page, text):
    return page.get_by_role("heading", name=text)


def answer(page, exact, near):
    name = f"{exact} exact, {near} near"
    return page.get_by_role("list", name="The groups").get_by_role("button", name=name)


def contender(page, name):
    return page.locator(".contender", has_text=name)


def test_the_comparison_is_drawn_to_scale(page, accessible):
    page.goto("/lab")
    expect(page.get_by_text("1,296 secrets. Fewer")).to_be_visible()
    means = ["5.765", "4.476", "4.395", "4.415", "4.373", "4.340"]
    expect(page.locator(".mean b")).to_have_text(means)
    expect(contender(page, "Knuth")).to_contain_text("+3.1%")
    bar = contender(page, "Knuth").locator(".lengths")
    longest = bar.get_by_title("694 games in 5 guesses")
    assert abs(longest.bounding_box()["width"] / bar.bounding_box()["width"] - 694 / 1296) < 0.01
    expect(contender(page, "Knuth").locator(".total b")).to_have_text("5,801")
    glossary = page.get_by_label("Side by side").locator(".glossary")
    expect(glossary).to_contain_text("guesses needed to find all 1,296 secrets")
    expect(glossary).to_contain_text("Knuth needs 3.1% more guesses than 5,625, the proven optimum")
    page.get_by_text("The numbers").click()
    cells = page.get_by_role("row", name="Knuth").get_by_role("cell")
    expect(cells).to_have_text(["1", "6", "62", "533", "694", "–", "–", "–", "–"])
    accessible(page)


def test_clicking_through_knuths_game_and_back(page):
    page.goto("/lab")
    for exact, near, codes in [(1, 0, 256), (0, 1, 44), (1, 2, 7)]:
        expect(answer(page, exact, near).locator(".size")).to_have_text(f"{codes} codes,")
        answer(page, exact, near).click()
        expect(heading(page, f": {codes} codes remain")).to_be_focused()
    expect(page.get_by_text("This guess cannot be the secret")).to_be_visible()
    expect(page.get_by_role("list", name="Still possible").get_by_role("img")).to_have_count(7)
    answer(page, 1, 1).press("Enter")
    expect(heading(page, "Found in 5 guesses")).to_be_visible()
    page.reload()
    expect(page.locator(".won .pegs")).to_have_accessible_name("blue 3, purple 6, blue 3, green 2")
    page.go_back()
    expect(heading(page, "Guess 4: 7 codes")).to_be_visible()
    page.get_by_role("button", name="Back", exact=True).click()
    expect(heading(page, "Guess 3: 44 codes")).to_be_visible()
    page.get_by_role("button", name="Go back to row 2").click()
    expect(heading(page, "Guess 2: 256 codes")).to_be_visible()
    page.get_by_role("button", name="Start again").click()
    expect(heading(page, "Guess 1: 1,296 codes")).to_be_visible()


def test_choosing_a_board_and_a_strategy_on_a_dark_phone(open_page, accessible):
    page = open_page(phone=True, color_scheme="dark")
    page.goto("/lab#board=4x6&strategy=best&path=11")
    expect(heading(page, "Guess 2: 230 codes")).to_be_visible()
    page.get_by_role("radio", name="3×4").tap()
    expect(page.get_by_text("64 secrets. Fewer")).to_be_visible()
    contender(page, "Optimal").tap()
    expect(heading(page, "Inside the tree: Optimal")).to_be_in_viewport()
    expect(contender(page, "Optimal").locator(".mean b")).to_have_text(f"{206 / 64:.3f}")
    answer(page, 1, 1).tap()
    expect(heading(page, "Guess 2:")).to_be_in_viewport()
    accessible(page)


def test_a_bad_link_and_a_lost_server_can_be_got_past(page):
    page.route("**/api/lab/tree*", lambda route: route.abort())
    page.goto("/lab#board=4x6&strategy=entropy&path=<img src=x>")
    expect(page.get_by_role("alert")).to_contain_text("Keypeg is not answering")
    page.unroute("**/api/lab/tree*")
    page.get_by_role("button", name="Try again").click()
    expect(heading(page, "Guess 1: 1,296 codes")).to_be_visible()
    expect(page.get_by_text("1,296 secrets. Fewer")).to_be_visible()
    expect(page.locator(".substitute")).to_contain_text("lead nowhere")
    page.get_by_role("radio", name="Entropy").press("ArrowDown")
    expect(heading(page, "Inside the tree: Most parts")).to_be_visible()
    expect(page.get_by_role("radio", name="Most parts")).to_be_focused()


def test_on_a_narrow_phone_every_figure_is_named_and_whole(open_page, accessible):
    page = open_page(phone=True, viewport={"width": 320, "height": 640})
    page.goto("/lab")
    expect(page.get_by_text("1,296 secrets. Fewer")).to_be_visible()
    page.get_by_text("The numbers").tap()
    names = contender(page, "Knuth").locator("i")
    expect(names).to_have_text(["Opens with", "Total", "Mean", "Worst"])
    assert all(name.bounding_box()["width"] > 20 for name in names.all())
    cut = """cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth
        || cell.getBoundingClientRect().right
           > cell.closest(".card").getBoundingClientRect().right)"""
    assert page.locator(".numbers td, .figure").evaluate_all(cut) == []
    accessible(page)
    page.get_by_role("button", name="Help").tap()
    expect(page.get_by_role("dialog")).to_contain_text("How the Lab works")


def test_the_address_is_never_silently_changed_and_only_a_proof_is_optimal(page):
    page.goto("/lab#strategy=optimal")
    expect(heading(page, "Inside the tree: Best")).to_be_visible()
    expect(contender(page, "Best")).to_contain_text("Proven optimal")
    page.goto("/lab#board=3x4&strategy=lucky")
    expect(page.locator(".substitute")).to_contain_text("no strategy called “lucky”")
    page.goto("/lab#board=9x9")
    expect(page.get_by_role("alert")).to_contain_text("The Lab has the boards")

    def without_proof(route):
        route.fulfill(json=route.fetch().json() | {"proven": False})

    page.route("**/api/lab/tree*strategy=best*", without_proof)
    page.goto("/lab#board=4x6&strategy=optimal")
    expect(page.locator(".substitute")).to_contain_text("No strategy has been proven optimal")
    expect(contender(page, "Best")).to_contain_text("not proven optimal")
    expect(page.get_by_label("Side by side").locator(".glossary")).to_contain_text(
        "which is not proven to be optimal"
    )


def test_another_rule_and_secret_set(page):
    page.goto("/lab")
    page.get_by_role("radio", name="Children's").check()
    page.get_by_label("No repeats in the secret").check()
    expect(page.get_by_text("120 secrets. Fewer")).to_be_visible()
    page.get_by_role("button", name="miss, miss, miss").click()
    expect(heading(page, "Guess 2: 6 codes")).to_be_visible()
    page.get_by_label("Rule of answering").select_option("total-only")
    page.get_by_role("button", name="3 in common").click()
    expect(heading(page, "Guess 2: 5 codes")).to_be_visible()


def test_the_atlas_tells_proofs_from_bounds_and_leads_to_the_trees(open_page, accessible):
    def with_an_open_board(route):
        rows = route.fetch().json()
        classic = next(row for row in rows if row["lab_board"] == "4x6")
        bounds = {"total_low": 1999, "total_high": 2500, "depth_low": 7, "depth_high": 9}
        unsettled = classic | bounds | {"colors": 20, "codes": 3000, "first": "ABCD"}
        route.fulfill(json=[*rows, unsettled | {"source": "", "lab_board": None}])

    page = open_page(phone=True, viewport={"width": 320, "height": 640})
    page.route("**/api/lab/atlas", with_an_open_board)
    page.goto("/lab#board=2x3.")
    expect(page.get_by_role("radio", name="2×3")).to_be_checked()
    page.get_by_role("button", name="Atlas").tap()
    expect(page.locator(".atlas .glossary")).to_contain_text("mmstratThe runs and tests of an open")
    expect(page.get_by_role("row", name="4×6").get_by_role("cell")).to_have_text(
        ["1,296", "5,625", "4.340", "5", "", "Koyama and Lai, 1993"]
    )
    expect(page.get_by_role("row", name="4×11").get_by_role("cell")).to_have_text(
        ["14,641", "85,414", "5.834", "7", "", "No published figure found"]
    )
    expect(page.get_by_role("row", name="4×20").get_by_role("cell")).to_have_text(
        ["3,000", "1,999 to 2,500", "0.666 to 0.833", "7 to 9", "", "No published figure found"]
    )
    accessible(page)
    page.get_by_role("link", name="4×6").tap()
    expect(heading(page, "Inside the tree: Best")).to_be_visible()
    page.get_by_role("radio", name="Without", exact=True).tap()
    page.get_by_role("radio", name="3", exact=True).tap()
    expect(page.get_by_role("row", name="3×5")).to_contain_text("196")
