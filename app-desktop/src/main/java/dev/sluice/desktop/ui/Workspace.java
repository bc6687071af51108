package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.client.AdminApi;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that the shell gives a screen.
 *
 * @param api finds the runtime again after a restart; call it only inside {@code requests}
 * @param folder where the console keeps what must outlive the window
 * @param remote the address by which another machine's runtime is reached; null for the home's own
 */
public record Workspace(
        AdminApi api,
        Requests requests,
        Navigator navigator,
        Dialogs dialogs,
        FileChoosers choosers,
        Notices notices,
        StatusBarActivity activity,
        Path folder,
        Rights rights,
        @Nullable String remote) {
    /** A call of the API, for a {@link Loader} or a {@link Submission} to run off the UI thread. */
    public <Q, R> Callable<R> request(Endpoint<Q, R> endpoint, Q body) {
        return () -> api.call(endpoint, body);
    }

    public <R> Callable<R> request(Endpoint<Endpoint.None, R> endpoint) {
        return () -> api.call(endpoint);
    }

    /** A call of the API, of whose answer only a part is wanted. */
    public <Q, R, T> Callable<T> request(Endpoint<Q, R> endpoint, Q body, Function<R, T> part) {
        return () -> part.apply(api.call(endpoint, body));
    }

    public <T> Loader<T> loader() {
        return requests.loader();
    }

    public BackgroundExecutor background() {
        return requests.background();
    }

    /** A loader that repeats its request this many seconds after each answer. */
    public <T> Loader<T> polling(int seconds) {
        return requests.<T>loader().every(Duration.ofSeconds(seconds));
    }

    /** Makes a change. If it fails, a notice with this headline says why. */
    public <T> void perform(Callable<T> change, String failureHeadline, Consumer<T> onDone) {
        new Submission(this).send(change, failureHeadline, onDone);
    }

    /** Asks for a line of text and sends the request made from it. A refusal is shown in the dialog. */
    public <T> void ask(TextPrompt prompt, Function<String, Callable<T>> request, Consumer<T> onDone) {
        var submission = new Submission(this);
        dialogs.askText(prompt, submission, text -> submission.send(request.apply(text), onDone));
    }

    /** A copy for one screen, with requests and a status bar activity of its own. */
    public Workspace forScreen() {
        var own = new Requests(requests.background());
        return new Workspace(
                api, own, navigator, dialogs, choosers, notices, new StatusBarActivity(), folder, rights, remote);
    }
}
