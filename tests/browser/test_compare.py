import pytest
from playwright.sync_api import expect

from tests.comparing.oracle import scikit_learn
from tests.random_data import PHOTOS


def test_an_edit_moves_the_results_and_notes_in_view(visit):
    page = visit("compare")
    expect(page.locator("[data-picture]")).to_have_count(4)
    page.get_by_role("button", name="Precision").click()
    page.locator('[data-cell="pred:1:3"]').click()
    expect(page.locator('[data-figure="micro.precision"]')).to_have_text("1.00")
    for selector in ('[data-picture="samples.precision"]', '[data-cell="pred:2:3"]', '[data-note="gap"]'):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_a_click_on_the_map_makes_the_move_that_it_promised(visit):
    page = visit("compare")
    page.get_by_role("button", name="What if?").click()
    expect(page.locator('[data-move="0:3"] b')).to_have_text("+0.250")
    page.locator('[data-move="0:3"]').click()
    expected = scikit_learn("macro.recall", PHOTOS[0], [[0, 0, 1, 1], *PHOTOS[1][1:]], {})
    expect(page.locator('[data-figure="macro.recall"]')).to_have_text(f"{expected:.2f}")
    expect(page.locator('[data-move="0:3"]')).to_be_focused()


def test_the_slider_works_by_keyboard_and_survives_a_reload(visit):
    page = visit("compare?tool=imbalance&repeat=3")
    page.get_by_role("slider").press("End")
    expect(page.locator("[data-repeated]").first).to_have_text("0.25")
    page.wait_for_url("**times=100*")
    page.reload()
    expect(page.get_by_role("slider")).to_have_value("100")


@pytest.mark.parametrize("tool", ["whatif", "models", "imbalance"])
def test_a_phone_does_not_scroll_sideways(visit, tool):
    page = visit(f"compare?true=1111,1110&pred=0010,0011&pred2=1100,0110&more=1&tool={tool}", phone=True)
    assert page.locator(".avglens").evaluate("root => root.scrollWidth <= innerWidth")
