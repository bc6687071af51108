package dev.sluice.desktop.feature.failures.detail;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.feature.failures.common.ComparedRecords;
import dev.sluice.desktop.feature.failures.common.RecordComparison;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureActions;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tabs;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.domain.api.FailureApi.Detail;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.LogSummary;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.model.record.Values;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One failure. The description comes first; the record, the facts, the stack and the attempts are a tab each. */
public final class FailureDetailView {
    private static final int HEADLINE_PROBLEMS = 4;

    @FXML
    StatePane state;

    @FXML
    Label headline;

    @FXML
    Label advice;

    @FXML
    HBox actions;

    @FXML
    Tabs tabs;

    @FXML
    Label origin;

    @FXML
    Callout statusNote;

    @FXML
    Callout sensitiveNote;

    @FXML
    RecordComparison comparison;

    @FXML
    ScrollPane factsPage;

    @FXML
    JsonArea stack;

    @FXML
    TableView<LogSummary> attempts;

    /** Whether the user has enlarged this pane to fill the screen. */
    public final BooleanProperty enlarged = new SimpleBooleanProperty();

    private final Parent root;
    private final FailureDetailViewModel model;
    private final FailureActions failureActions;
    private final FailureFacts facts;
    private final Tooltip description = new Tooltip();
    private final Button edit;
    private final Button replay;
    private final Button archive;
    private final Button restore;
    private final ToggleButton recordTab;
    private final ToggleButton attemptsTab;
    private @Nullable FailureLog shownLog;

    public FailureDetailView(FailureDetailViewModel model, FailureActions failureActions, Navigator navigator) {
        this.model = model;
        this.failureActions = failureActions;
        root = Fxml.load(this);
        facts = new FailureFacts(model, navigator);
        factsPage.setContent(facts);
        edit = Layouts.styled(addButton("Edit and replay", failureActions::edit), Styles.ACCENT);
        replay = addButton("Replay", failureActions::replay);
        archive = addButton("Archive", failureActions::archive);
        restore = addButton("Restore", failureActions::restore);
        actions.getChildren().add(enlargeButton());
        recordTab = tabs.add("Record", comparison);
        tabs.add("Details", factsPage);
        tabs.add("Stack", stack);
        attemptsTab = tabs.add("Attempts", attempts);
        headline.setTooltip(description);
        advice.setTooltip(description);
        fillAttempts();
        state.watch(model.detail, "the failure");
        model.detail.onValue(loaded -> show(loaded.detail(), loaded.sides()));
    }

    public Parent root() {
        return root;
    }

    public List<Shortcut> shortcuts() {
        return List.of(
                Shortcut.of("Shortcut+E", "Edit and replay this record", () -> {
                    if (model.shown().filter(model::canReplay).isPresent()) {
                        edit.fire();
                    }
                }),
                Shortcut.of("Shortcut+M", "Enlarge or shrink the record", () -> enlarged.set(!enlarged.get())));
    }

    private void show(Detail detail, ComparedRecords sides) {
        FailureLog log = detail.log();
        ErrorExplanation explanation = ErrorExplanation.of(log.error());
        Collection<String> wrong = log.wrongFields().values();
        headline.setText(wrong.size() > 1 ? lines(wrong) : explanation.problem().replace('\n', ' '));
        advice.setText(explanation.advice().replace('\n', ' '));
        Layouts.show(advice, !explanation.advice().isEmpty());
        description.setText(Values.truncate((explanation.problem() + "\n" + explanation.advice()).strip(), 2000));
        origin.setText(FailureFacts.location(detail));
        Layouts.show(edit, model.canReplay(detail));
        Layouts.show(replay, model.canReplay(detail) && !log.originalInput().isTextual());
        Layouts.show(archive, detail.failure().status() == FailureStatus.OPEN && failureActions.mayArchive());
        Layouts.show(restore, detail.failure().status() == FailureStatus.ARCHIVED && failureActions.mayArchive());
        showStatusNote(detail);
        showSensitiveNote(detail);
        facts.show(detail);
        attemptsTab.setText("Attempts (" + detail.failure().attempts() + ")");
        Lists.update(attempts, detail.history().reversed(), LogSummary::objectKey);
        // A log never changes. Showing it again for a new status would only reset the scroll position.
        if (!log.equals(shownLog)) {
            shownLog = log;
            comparison.show(sides, "Where it failed", log.wrongFields());
            stack.showPlain(
                    log.error().stack().isBlank()
                            ? "This log has no stack."
                            : log.error().stack());
        }
    }

    /** The first few problems, each on a line. The record below has them all marked. */
    private static String lines(Collection<String> problems) {
        int more = problems.size() - HEADLINE_PROBLEMS;
        return problems.stream()
                        .limit(HEADLINE_PROBLEMS)
                        .map(problem -> problem.replace('\n', ' '))
                        .collect(Collectors.joining("\n"))
                + (more > 0 ? " (and " + Formats.count(more, "more field") + ", marked below)" : "");
    }

    private void showStatusNote(Detail detail) {
        Failure failure = detail.failure();
        if (!detail.objectKey().equals(failure.objectKey())) {
            statusNote.show(
                    Tone.INFO,
                    "This is another of the record's logs, from "
                            + Formats.fullTime(detail.log().timestamp()) + ".",
                    Buttons.small("Show the newest", () -> model.showLog(failure.messageId(), null)));
        } else if (failure.status() == FailureStatus.ARCHIVED) {
            String note = failure.note() == null ? "." : ": " + failure.note();
            statusNote.show(Tone.NEUTRAL, "Archived on " + Formats.fullTime(failure.changedAt()) + note);
        } else if (failure.status() == FailureStatus.RESOLVED) {
            statusNote.show(Tone.SUCCESS, "Resolved on " + Formats.fullTime(failure.changedAt()) + ".");
        } else {
            statusNote.hide();
        }
    }

    private void showSensitiveNote(Detail detail) {
        if (model.isRevealed(detail)) {
            sensitiveNote.show(
                    Tone.WARNING,
                    "Sensitive values are shown. The audit log has noted it.",
                    Buttons.small("Hide", model::hide));
        } else if (!detail.hidden()) {
            sensitiveNote.hide();
        } else if (model.mayReveal(detail)) {
            sensitiveNote.show(
                    Tone.NEUTRAL,
                    "Sensitive values are hidden. Revealing them is noted in the audit log.",
                    Buttons.small("Reveal", () -> model.reveal(detail)));
        } else {
            sensitiveNote.show(
                    Tone.NEUTRAL, "Sensitive values are hidden. A replay keeps them, and an admin can reveal them.");
        }
    }

    private void fillAttempts() {
        Columns.fill(
                attempts,
                List.of(
                        Columns.number("Attempt", 76, log -> Formats.count(log.attempt())),
                        Columns.time("Time", LogSummary::timestamp),
                        Columns.text("Activity", 180, LogSummary::activity),
                        Columns.text("Error", 360, LogSummary::message),
                        Columns.number("Version", 72, log -> Objects.toString(log.pipelineVersion(), "")),
                        Columns.fixed(Columns.node("", 84, this::logLink))));
    }

    private Node logLink(LogSummary log) {
        Node link = Buttons.link("Show log", () -> {
            model.shown().ifPresent(now -> model.showLog(now.failure().messageId(), log.objectKey()));
            recordTab.setSelected(true);
        });
        link.setAccessibleText("Show the log of attempt " + log.attempt());
        return link;
    }

    private Button addButton(String text, Consumer<ActionScope> action) {
        Button button = Buttons.small(text, () -> model.scope().ifPresent(action));
        actions.getChildren().add(button);
        return button;
    }

    private Button enlargeButton() {
        Button button = Buttons.icon(Feather.MAXIMIZE_2, "", () -> enlarged.set(!enlarged.get()));
        enlarged.subscribe(large -> {
            button.setGraphic(new FontIcon(large ? Feather.MINIMIZE_2 : Feather.MAXIMIZE_2));
            button.setAccessibleText(large ? "Shrink the record" : "Enlarge the record");
            button.getTooltip().setText(button.getAccessibleText());
        });
        return button;
    }
}
