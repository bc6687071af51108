package dev.sluice.desktop.ui;

import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** One screen's long work, which the status bar shows on every screen. A click on it leads back to that screen. */
public final class StatusBarActivity {
    /** Empty when nothing is under way. */
    public final StringProperty text = new SimpleStringProperty("");

    public final DoubleProperty progress = new SimpleDoubleProperty();

    /** {@code done} runs from 0 to 1. */
    public void report(String what, double done) {
        text.set(what);
        progress.set(done);
    }

    public void clear() {
        report("", 0);
    }
}
