package dev.sluice.desktop.testkit;

import static org.awaitility.Awaitility.await;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.Notices;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.StatusBarActivity;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.TextPrompt;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.client.AdminApi;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A workspace for a view model's test, which needs no window and no runtime. The test's own thread plays the UI
 * thread: results of background work arrive only inside {@link #runUntil}.
 */
public final class ViewModelFixture implements AutoCloseable {
    private final Queue<Runnable> uiTasks = new ConcurrentLinkedQueue<>();
    private final BackgroundExecutor background = new BackgroundExecutor(uiTasks::add);
    private final Map<Endpoint<?, ?>, Function<Object, Object>> answers = new ConcurrentHashMap<>();
    private final List<Object> sent = new CopyOnWriteArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final List<Place> visited = new ArrayList<>();
    private final ScriptedChoosers choosers = new ScriptedChoosers();
    private final Workspace workspace;
    private String question = "";
    private Consumer<String> onAnswer;

    /** For a view model that keeps no files. */
    public ViewModelFixture() {
        this(null);
    }

    public ViewModelFixture(Path folder) {
        var requests = new Requests(background);
        requests.setActive(true);
        workspace = new Workspace(
                new ScriptedApi(),
                requests,
                visited::add,
                new RecordedDialogs(),
                choosers,
                new RecordedNotices(),
                new StatusBarActivity(),
                folder,
                new Rights(Rights.OWNER),
                null);
    }

    public Workspace workspace() {
        return workspace;
    }

    public ScriptedChoosers choosers() {
        return choosers;
    }

    /** Sets how a route answers from now on. The function runs on a background thread, and may throw. */
    @SuppressWarnings("unchecked")
    public <Q, R> void answer(Endpoint<Q, R> endpoint, Function<Q, R> reply) {
        answers.put(endpoint, (Function<Object, Object>) reply);
    }

    /** The requests of this type that have been sent, oldest first. */
    public <Q> List<Q> sent(Class<Q> type) {
        return sent.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public List<String> notices() {
        return notices;
    }

    public List<Place> visited() {
        return visited;
    }

    /** The title, the message and the button of the newest dialog, one to a line. */
    public String question() {
        return question;
    }

    /** Agrees to the newest dialog. */
    public void confirm() {
        submit("");
    }

    /** Types this text into the newest dialog and sends it. */
    public void submit(String text) {
        Objects.requireNonNull(onAnswer, "No dialog is open").accept(text);
    }

    /** Delivers the results of background work until the condition holds. */
    public void runUntil(BooleanSupplier condition) {
        await().pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(30))
                .until(() -> {
                    while (!condition.getAsBoolean() && !uiTasks.isEmpty()) {
                        uiTasks.remove().run();
                    }
                    return condition.getAsBoolean();
                });
    }

    @Override
    public void close() {
        background.close();
    }

    private final class ScriptedApi implements AdminApi {
        @Override
        @SuppressWarnings("unchecked")
        public <Q, R> R call(Endpoint<Q, R> endpoint, Q request) {
            sent.add(request);
            return (R) Objects.requireNonNull(answers.get(endpoint), () -> "No answer is set for " + endpoint)
                    .apply(request);
        }

        @Override
        public <Q, R> R upload(Endpoint<Q, R> endpoint, Q request, InputStream body, long length) {
            return call(endpoint, request);
        }

        @Override
        public <Q> InputStream download(Endpoint<Q, Endpoint.Bytes> endpoint, Q request) {
            throw new UnsupportedOperationException("Downloads are tested against a real runtime");
        }
    }

    private final class RecordedDialogs implements Dialogs {
        @Override
        public void open(Sheet sheet) {
            throw new AssertionError("A view model must not open a sheet");
        }

        @Override
        public void confirmLoss(String title, String message, String verb, Runnable ifAgreed) {
            question = String.join("\n", title, message, verb);
            onAnswer = _ -> ifAgreed.run();
        }

        @Override
        public void askText(TextPrompt prompt, Submission submission, Consumer<String> onSubmit) {
            question = String.join("\n", prompt.title(), prompt.help(), prompt.verb());
            onAnswer = onSubmit;
        }
    }

    private final class RecordedNotices implements Notices {
        @Override
        public void success(String text) {
            notices.add(text);
        }

        @Override
        public void warning(String text) {
            notices.add(text);
        }

        @Override
        public void offer(Tone tone, String text, String verb, Runnable action) {
            notices.add(text);
        }

        @Override
        public void failure(String headline, TaskError why) {
            notices.add(headline + ": " + why.message());
        }
    }
}
