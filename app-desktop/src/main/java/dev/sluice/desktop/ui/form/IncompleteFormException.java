package dev.sluice.desktop.ui.form;

/** A form that cannot be read yet. The message tells the user what is missing or wrong. */
public final class IncompleteFormException extends Exception {
    public IncompleteFormException(String message) {
        super(message);
    }
}
