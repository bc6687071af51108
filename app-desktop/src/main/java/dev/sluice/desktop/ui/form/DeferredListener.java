package dev.sluice.desktop.ui.form;

/** A listener that a form can be given before it exists, and that is then told what to do. */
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
