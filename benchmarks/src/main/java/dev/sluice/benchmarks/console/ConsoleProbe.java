package dev.sluice.benchmarks.console;

import dev.sluice.benchmarks.failures.PricePipeline;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.desktop.boot.Console;
import dev.sluice.desktop.shell.RuntimeLocation;
import dev.sluice.desktop.shell.SystemFileChoosers;
import dev.sluice.desktop.shell.profile.ProfileStore;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.stage.Stage;

/** The real console in a process of its own, which does one of {@link StallCase}'s jobs and times its UI thread. */
public final class ConsoleProbe {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final double TIMEOUT_SECONDS = 900;

    /** Far quicker than a wheel: a screenful at each step. */
    private static final int PIXELS = 300;

    private final Stage stage = new Stage();
    private final Console console;

    private ConsoleProbe() {
        Path folder = Home.of(System.getenv()).root().resolve("console");
        console = new Console(
                stage,
                RuntimeLocation.home(() -> RuntimeAddress.find(System.getenv()), folder, null),
                new ProfileStore(folder),
                null,
                new SystemFileChoosers(stage));
        console.shell().show(Section.OVERVIEW);
    }

    /** Takes the job, its argument, and the file for the result. */
    public static void main(String[] arguments) {
        try {
            Platform.startup(() -> {});
            ConsoleProbe probe = onUi(ConsoleProbe::new);
            UiLatencyMeter.Summary summary = arguments[0].equals("scroll")
                    ? probe.scroll(Integer.parseInt(arguments[1]))
                    : probe.upload(Path.of(arguments[1]));
            Files.writeString(Path.of(arguments[2]), Json.text(summary));
            System.exit(0);
        } catch (Exception e) {
            System.getLogger(ConsoleProbe.class.getName()).log(System.Logger.Level.ERROR, "The job failed", e);
            System.exit(1);
        }
    }

    private UiLatencyMeter.Summary scroll(int seconds) throws InterruptedException {
        go(Place.of(Section.FAILURES, PricePipeline.REF));
        TableView<?> table =
                await(TableView.class, ".table-view", found -> found.getItems().size() >= 100);
        VirtualFlow<?> flow = await(
                VirtualFlow.class, ".virtual-flow", found -> found.getParent().equals(table));
        Thread.sleep(Duration.ofSeconds(2));
        var stalls = new UiLatencyMeter();
        long began = System.nanoTime();
        stalls.until(() -> {
            flow.scrollPixels(PIXELS);
            return Rounds.secondsSince(began) > seconds;
        });
        int row = onUi(() -> flow.getLastVisibleCell().getIndex() + 1);
        if (row <= 100) {
            throw new IllegalStateException("The table got no further than row " + row + ".");
        }
        return stalls.summary(row);
    }

    private UiLatencyMeter.Summary upload(Path file) throws InterruptedException {
        go(Place.upload(PricePipeline.REF, List.of(file)));
        Button start =
                await(Button.class, ".button", found -> "Upload 1 file".equals(found.getText()) && !found.isDisabled());
        Thread.sleep(Duration.ofSeconds(2));
        CompletableFuture<Long> arrived = CompletableFuture.supplyAsync(ConsoleProbe::awaitReceipt);
        var stalls = new UiLatencyMeter();
        Platform.runLater(start::fire);
        stalls.until(arrived::isDone);
        return stalls.summary(arrived.join());
    }

    /** Gives the size of the object that the first receipt is for. */
    private static long awaitReceipt() {
        try (SluiceClient api = RuntimeAddress.find(System.getenv()).connect()) {
            RunApi.Query query = RunApi.Query.of(PricePipeline.REF);
            return poll(
                            "the upload's receipt",
                            () -> api.call(RunApi.LIST, query).runs().stream().findFirst())
                    .bytes();
        }
    }

    private void go(Place place) {
        Platform.runLater(() -> console.shell().navigator().go(place));
    }

    private <T> T await(Class<T> type, String selector, Predicate<T> wanted) {
        Supplier<Optional<T>> lookUp = () -> stage.getScene().getRoot().lookupAll(selector).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .filter(wanted)
                .findFirst();
        return poll("the console's " + selector, () -> onUi(lookUp));
    }

    private static <T> T poll(String what, Supplier<Optional<T>> lookUp) {
        long began = System.nanoTime();
        while (Rounds.secondsSince(began) < TIMEOUT_SECONDS) {
            Optional<T> found = lookUp.get();
            if (found.isPresent()) {
                return found.get();
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        throw new IllegalStateException("Waited in vain for " + what + ".");
    }

    private static <T> T onUi(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }
}
