package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.TaskError;

/** Short messages in a corner of the window. Good news goes away by itself; bad news waits to be dismissed. */
public interface Notices {
    void success(String text);

    void warning(String text);

    /** News with a next step, such as "Show failures". */
    void offer(Tone tone, String text, String verb, Runnable action);

    /** {@code headline} says what did not happen, such as "The pipeline was not saved". */
    void failure(String headline, TaskError why);
}
