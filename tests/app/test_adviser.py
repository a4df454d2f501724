"""The adviser with no network, on a device whose worker has yet to start."""

from playwright.sync_api import expect

# The worker gets going only once the test says so.
HELD_WORKER = """const Started = Worker;
window.Worker = class {
  constructor(...args) {
    window.letWorkerStart = () => {
      const worker = new Started(...args);
      worker.onmessage = (event) => this.onmessage(event);
      this.postMessage = (message) => worker.postMessage(message);
    };
  }
  terminate() {}
};"""


def test_taps_are_kept_while_the_worker_starts(host, new_phone):
    phone = new_phone(script=HELD_WORKER)
    phone.keep(host.app)
    host.stop()
    phone.page.goto(f"{host.app}?adviser")
    for card in ("7h", "8s", "9c", "Qd"):
        phone[f"[data-card='{card}']"].press("Enter")
    phone.button("Start").press("Enter")
    for tapped in (".panel [data-card=As]", ".panel [data-card=Th]", "[data-seat='2']"):
        phone[tapped].press("Enter")
    phone.sees("Entering: Draw A")
    phone.page.wait_for_function("() => window.letWorkerStart !== undefined")
    phone.page.evaluate("letWorkerStart()")
    settled = phone[".board:not([aria-busy])"]
    expect(settled).to_have_attribute("data-step", "4", timeout=180_000)
    phone.sees("Seat 2 gives 10")
    phone["[data-seat='0']"].press("Enter")
    phone.sees("Not allowed.")
