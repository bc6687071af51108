package dev.sluice.desktop.ui.expression;

import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.json.TextMark;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Checks a text when the typing pauses, and tries it on a sample record, both off the UI thread. */
final class ExpressionViewModel {

    private static final Duration TYPING_PAUSE = Duration.ofMillis(150);

    /** {@code runs} is false while the text itself is wrong, whatever the record. */
    record Status(Message message, List<TextMark> marks, boolean runs) {}

    /** The last status stays until the next is known, so that the message does not flicker. */
    final ObjectProperty<Status> status =
            new SimpleObjectProperty<>(new Status(new Message(Tone.NEUTRAL, ""), List.of(), true));

    private final Syntax syntax;
    private final BackgroundExecutor background;
    private final Supplier<Callable<Message>> trial;
    private Cancellable work = Cancellable.NONE;

    /** {@code trial} is asked on the UI thread for the work that gives the result on a sample record. */
    ExpressionViewModel(Syntax syntax, BackgroundExecutor background, Supplier<Callable<Message>> trial) {
        this.syntax = syntax;
        this.background = background;
        this.trial = trial;
    }

    void check(String text) {
        stop();
        work = background.after(TYPING_PAUSE, () -> {
            Callable<Message> result = trial.get();
            work = background.run(
                    () -> status(text, result),
                    status::set,
                    why -> status.set(new Status(Message.error(why.message()), List.of(), true)));
        });
    }

    void stop() {
        work.cancel();
    }

    private Status status(String text, Callable<Message> result) throws Exception {
        TextMark fault = syntax.check(text).orElse(null);
        if (fault != null) {
            return new Status(Message.error(fault.message()), List.of(fault), false);
        }
        Message message = result.call();
        return new Status(message, syntax.locate(text, message.text()).stream().toList(), true);
    }
}
