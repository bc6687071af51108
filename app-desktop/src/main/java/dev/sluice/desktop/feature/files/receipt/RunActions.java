package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.CollapsibleFileOptions;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** What can be done with a run in its present state. */
final class RunActions {
    private final Workspace workspace;
    private final AsyncAction action;
    private final Runnable onChange;

    RunActions(Workspace workspace, Runnable onChange) {
        this.workspace = workspace;
        this.onChange = onChange;
        action = workspace.requests().action();
    }

    /** The names of the buttons, and what each does. */
    Map<String, Runnable> of(Receipt receipt) {
        Map<String, Runnable> actions = new LinkedHashMap<>();
        if (receipt.hold() == Hold.PIPELINE) {
            if (workspace.rights().may(Section.PIPELINES.route(), receipt.pipeline())) {
                actions.put(
                        "Open the pipeline",
                        () -> workspace.navigator().go(Place.of(Section.PIPELINES, receipt.pipeline())));
            }
        } else if (receipt.status() == Status.HELD) {
            actions.put(
                    "Resume…",
                    () -> restart(
                            receipt,
                            RunApi.RESUME,
                            "Resume",
                            "The run goes on with the pipeline's current version, however many records fail."));
        }
        if (receipt.status().hasEnded()) {
            actions.put(
                    "Run again…",
                    () -> restart(
                            receipt,
                            RunApi.AGAIN,
                            "Run again",
                            "The file is read again with the pipeline's current version. Failures that now pass are resolved. Databases and object stores ignore the rows that they have; HTTP and Slack targets get them again."));
        } else {
            actions.put("Cancel run…", () -> cancel(receipt.runId()));
        }
        return actions;
    }

    private void cancel(String runId) {
        workspace
                .dialogs()
                .confirmLoss(
                        "Cancel this run?",
                        "It reads no further, and what it has delivered stays. The file is kept, so you can run it again.",
                        "Cancel run",
                        () -> action.run(
                                () -> workspace.api().call(RunApi.CANCEL, new RunApi.OfRun(runId)),
                                _ -> onChange.run(),
                                why -> workspace.notices().failure("The run was not cancelled", why)));
    }

    private void restart(Receipt receipt, Endpoint<RunApi.Restart, Receipt> endpoint, String verb, String explanation) {
        var options = new CollapsibleFileOptions(receipt.hold() == Hold.AMBIGUITY);
        var message = new Callout();

        if (receipt.hold() == Hold.AMBIGUITY && receipt.reason() != null) {
            message.show(Tone.WARNING, receipt.reason());
        }
        Button agree = Buttons.primary(verb, () -> {});
        agree.disableProperty().bind(action.busy());
        var sheet = new Sheet(
                verb + ": " + RunLabels.name(receipt),
                new VBox(12, Labels.paragraph(explanation), message, options),
                agree);
        sheet.setPrefWidth(600);
        agree.setOnAction(_ -> {
            var request = new RunApi.Restart(receipt.runId(), options.options());
            action.run(
                    () -> workspace.api().call(endpoint, request),
                    _ -> {
                        sheet.close();
                        onChange.run();
                    },
                    why -> message.show(Tone.DANGER, why.message()));
        });
        workspace.dialogs().open(sheet);
    }
}
