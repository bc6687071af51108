package dev.sluice.desktop.ui.form;

/** A form that cannot be read yet. The message tells the user what is missing or wrong. */
public final class Unfinished extends Exception {
    public Unfinished(String message) {
        super(message);
    }
}
