package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.work.TaskError;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/**
 * Sends the request behind a form or a button, and holds what the form has to say about it. Only one request runs at a
 * time, so a second click does nothing. A request goes on when its screen is hidden.
 */
public final class Submission {
    public final BooleanProperty busy = new SimpleBooleanProperty();
    public final ObjectProperty<@Nullable Message> message = new SimpleObjectProperty<>();

    private final Workspace workspace;
    private Runnable onAccepted = () -> {};

    public Submission(Workspace workspace) {
        this.workspace = workspace;
    }

    public void refuse(String reason) {
        message.set(Message.error(reason));
    }

    /** The listener runs when a request succeeds, before that request's own callback. A dialog closes itself here. */
    public void onAccepted(Runnable listener) {
        onAccepted = listener;
    }

    /** If the request fails, the reason becomes the form's message. */
    public <T> void send(Callable<T> request, Consumer<T> onDone) {
        send(request, onDone, why -> refuse(why.message()));
    }

    /** If the request fails, a notice with this headline says why. */
    public <T> void send(Callable<T> request, String failureHeadline, Consumer<T> onDone) {
        send(request, onDone, why -> workspace.notices().failure(failureHeadline, why));
    }

    /** Takes the last message away, and sends the request. */
    public <T> void send(Callable<T> request, Consumer<T> onDone, Consumer<TaskError> onRefused) {
        if (busy.get()) {
            return;
        }
        busy.set(true);
        message.set(null);
        workspace
                .background()
                .run(
                        request,
                        result -> {
                            busy.set(false);
                            onAccepted.run();
                            onDone.accept(result);
                        },
                        why -> {
                            busy.set(false);
                            onRefused.accept(why);
                        });
    }
}
