from playwright.sync_api import expect

# anywidget's two seconds for loading a widget run out at once, as they can on a slow laptop.
NO_PATIENCE = """
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => {
    if (ms !== 2000) return timeout(ms);
    const controller = new AbortController();
    queueMicrotask(() => controller.abort());
    return controller.signal;
};
"""


def test_a_view_that_loads_late_hears_the_kernel_until_it_restarts(lab):
    complaints = []
    lab.page.on("pageerror", lambda error: complaints.append(str(error)))
    lab.page.add_init_script(NO_PATIENCE)
    view = lab.without_extension().open("channel.of(1, 2).mix(channel.of(3, 4)).toList()").run(0)

    view.get_by_role("button", name="Try another order").click()

    expect(view.locator(".tf-moved").first).to_be_visible(timeout=30_000)
    assert any("Failed to initialize model" in each for each in complaints)

    lab.restart()

    expect(view.get_by_role("button", name="Try another order")).to_have_count(0, timeout=30_000)
    view.locator(".tf-row").first.click()
    expect(view.get_by_label("Its route")).to_be_visible()
    expect(view).not_to_contain_text("Cannot send")
