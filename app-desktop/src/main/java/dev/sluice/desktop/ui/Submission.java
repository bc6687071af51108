package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.TaskError;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The state of a form that sends a request: whether the request is under way, and what the form has to say. */
public final class Submission {
    private final AsyncAction action;
    private final ObjectProperty<@Nullable Message> message = new SimpleObjectProperty<>();
    private Runnable onAccepted = () -> {};

    public Submission(Workspace workspace) {
        action = workspace.requests().action();
    }

    public ReadOnlyBooleanProperty busy() {
        return action.busy();
    }

    public ObservableValue<@Nullable Message> message() {
        return message;
    }

    /** Null takes the message away. */
    public void show(@Nullable Message next) {
        message.set(next);
    }

    public void refuse(String reason) {
        show(Message.error(reason));
    }

    /** The listener runs when a request succeeds, before that request's own callback. A dialog closes itself here. */
    public void onAccepted(Runnable listener) {
        onAccepted = listener;
    }

    /** If the request fails, the reason becomes the form's message. */
    public <T> void send(Callable<T> request, Consumer<T> onDone) {
        send(request, onDone, why -> refuse(why.message()));
    }

    public <T> void send(Callable<T> request, Consumer<T> onDone, Consumer<TaskError> onRefused) {
        action.run(
                request,
                result -> {
                    onAccepted.run();
                    onDone.accept(result);
                },
                onRefused);
    }
}
