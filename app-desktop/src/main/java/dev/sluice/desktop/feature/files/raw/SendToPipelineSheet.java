package dev.sluice.desktop.feature.files.raw;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.CollapsibleFileOptions;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PipelineComboBox;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.raw.RawKeys;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Has a pipeline load an object that is already in the raw bucket. */
final class SendToPipelineSheet {
    private final Workspace workspace;
    private final String key;
    private final PipelineComboBox pipeline = new PipelineComboBox();
    private final TextField token = new TextField();
    private final CollapsibleFileOptions options = new CollapsibleFileOptions(false);
    private final Callout message = new Callout();
    private final AsyncAction sending;
    private final Sheet sheet;

    SendToPipelineSheet(Workspace workspace, String key, @Nullable PipelineRef suggested) {
        this.workspace = workspace;
        this.key = key;
        sending = workspace.requests().action();
        pipeline.setValue(suggested);
        token.setPromptText("Optional");

        Button send = Buttons.primary("Send", this::send);
        send.disableProperty().bind(sending.busy().or(pipeline.valueProperty().isNull()));
        var form = new VBox(
                12,
                Layouts.row(Layouts.field("Pipeline", pipeline), Layouts.field("Publisher token", token)),
                message,
                options);
        var states = new StatePane(form);
        sheet = new Sheet("Send " + RawKeys.fileName(key) + " to a pipeline", states, send);
        sheet.setPrefWidth(600);
        Loader<Catalog> catalog = workspace.requests().<Catalog>loader().onValue(now -> {
            pipeline.setCatalog(now);
            pipeline.requestFocus();
        });
        states.watch(catalog, "the pipelines");
        catalog.load(() -> workspace.api().call(CatalogApi.CATALOG));
        sheet.whenClosed(() -> workspace.requests().release(catalog));
    }

    Sheet sheet() {
        return sheet;
    }

    private void send() {

        var request = new UploadApi.Send(
                pipeline.getValue(),
                key,
                token.getText().isBlank() ? null : token.getText().strip(),
                options.options());
        sending.run(
                () -> workspace.api().call(UploadApi.SEND, request),
                receipt -> {
                    sheet.close();
                    workspace.navigator().go(Place.receipt(request.pipeline(), receipt.runId()));
                },
                why -> message.show(Tone.DANGER, why.message()));
    }
}
