package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.AlertApi.Alert;
import dev.sluice.domain.api.AlertApi.AlertList;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The alerts. It also polls while another screen is showing, so that a new alert is announced wherever the user is. */
final class AlertsViewModel {
    private final Workspace workspace;
    final Loader<AlertList> loader;
    private @Nullable Instant newestSeen;

    AlertsViewModel(Workspace workspace) {
        this.workspace = workspace;
        var alwaysActive = new Requests(workspace.background());
        workspace
                .rights()
                .subscribe(() -> alwaysActive.setActive(workspace.rights().may(AlertApi.LIST)));
        loader = alwaysActive.<AlertList>loader().every(Duration.ofSeconds(3)).onValue(this::announce);
        loader.load(workspace.request(AlertApi.LIST));
    }

    void open(Alert alert) {
        workspace.navigator().go(place(alert));
    }

    void dismiss(List<Alert> alerts) {
        var dismissal = new AlertApi.Dismissal(alerts.stream().map(Alert::id).toList());
        workspace.perform(
                workspace.request(AlertApi.DISMISS, dismissal), "Nothing was dismissed", _ -> loader.refresh());
    }

    boolean mayChange(PipelineRef pipeline) {
        return workspace.rights().may(CatalogApi.SAVE_PIPELINE, pipeline);
    }

    void loadSettings(PipelineRef pipeline, Consumer<AlertSettingsViewModel> onLoaded) {
        workspace.perform(
                workspace.request(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline)),
                "The pipeline's alerts could not be read",
                detail -> onLoaded.accept(new AlertSettingsViewModel(workspace, detail)));
    }

    /** The title without its label, such as "New cause: ". */
    static String subject(Alert alert) {
        return alert.title().replaceFirst("^.*?: ", "");
    }

    static Tone tone(Alert alert) {
        if (alert.endedAt() != null) {
            return Tone.SUCCESS;
        }
        return switch (alert.kind()) {
            case RUN_REJECTED, FAILURE_RATE, SOURCE_FAILING -> Tone.DANGER;
            case NEW_CAUSE, RUN_HELD, NO_INPUT, FILE_MISSING, REPORT_NOT_SENT -> Tone.WARNING;
        };
    }

    /** Alerts that existed when the console opened are listed, but not announced. */
    private void announce(AlertList list) {
        Instant seen = newestSeen;
        List<Alert> news = list.alerts().stream()
                .filter(alert -> seen == null || alert.at().isAfter(seen))
                .toList();
        newestSeen = news.isEmpty()
                ? Objects.requireNonNullElse(seen, Instant.EPOCH)
                : news.getFirst().at();
        if (seen == null || news.isEmpty()) {
            return;
        }
        Alert alert = news.getFirst();
        PipelineRef pipeline = alert.pipeline();
        String text = news.size() > 1
                ? Formats.count(news.size(), "new alert")
                : alert.title() + (pipeline == null ? "" : "\n" + Formats.path(pipeline));
        Place place = news.size() > 1 ? Place.of(Section.OVERVIEW) : place(alert);
        Runnable show = () -> workspace.navigator().go(place);
        workspace.notices().offer(tone(alert), text, "Take a look", show);
    }

    private static Place place(Alert alert) {
        PipelineRef pipeline = alert.pipeline();
        String runId = alert.runId();
        if (runId != null) {
            return Place.receipt(pipeline, runId);
        }
        if (pipeline != null && alert.cause() != null) {
            Selection cause = Selection.of(pipeline.toString()).withCause(alert.cause());
            return Place.failures(
                    alert.endedAt() == null ? cause.withStatuses(FailureStatus.OPEN) : cause, subject(alert));
        }
        Section section = switch (alert.kind()) {
            case NO_INPUT, SOURCE_FAILING -> Section.PIPELINES;
            case FILE_MISSING, REPORT_NOT_SENT -> Section.FILES;
            default -> Section.FAILURES;
        };
        return Place.of(section, pipeline);
    }
}
