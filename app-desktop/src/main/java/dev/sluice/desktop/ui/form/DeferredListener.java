package dev.sluice.desktop.ui.form;

/** A listener whose action is set later, because the action needs the form whose constructor takes the listener. */
final class DeferredListener implements Runnable {

    private Runnable action = () -> {};

    void to(Runnable next) {
        action = next;
    }

    @Override
    public void run() {
        action.run();
    }
}
