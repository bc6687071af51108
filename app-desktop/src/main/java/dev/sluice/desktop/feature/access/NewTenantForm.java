package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.ProjectRef;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks for the name and code of a new organisation, or of a new project in one, and creates it. */
final class NewTenantForm {
    private static final int LONGEST_CODE = 24;

    private final Workspace workspace;
    private final CatalogApi.@Nullable Organisation parent;
    private final Consumer<String> onCreated;
    private final AsyncAction creating;
    private final TextField name = new TextField();
    private final TextField code = new TextField();
    private final Callout message = new Callout();
    private final Sheet sheet;

    /** With no {@code parent} it makes an organisation. {@code onCreated} gets the new one's path. */
    NewTenantForm(Workspace workspace, CatalogApi.@Nullable Organisation parent, Consumer<String> onCreated) {
        this.workspace = workspace;
        this.parent = parent;
        this.onCreated = onCreated;
        creating = workspace.requests().action();
        Button create = Buttons.primary("Create", () -> create(false));
        create.disableProperty().bind(creating.busy());
        VBox codeField = Layouts.field("Code", code);
        codeField
                .getChildren()
                .add(Labels.paragraph("Folders, databases and commands use it. It never changes.", "small-print"));
        sheet = new Sheet(
                parent == null ? "New organisation" : "New project in " + parent.name(),
                new VBox(14, Layouts.field("Name", name), codeField, message),
                create);
        name.textProperty().addListener((_, before, now) -> {
            if (code.getText().equals(codeFor(before))) {
                code.setText(codeFor(now));
            }
        });
        // An offer to adopt is for the code that it was made about.
        code.textProperty().addListener((_, _, _) -> message.hide());
    }

    void open() {
        workspace.dialogs().open(sheet);
    }

    /** "Café Sales 2026" gives cafe-sales-2026. */
    static String codeFor(String name) {
        String code = Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceFirst("^-", "");
        return code.substring(0, Math.min(code.length(), LONGEST_CODE)).replaceFirst("-$", "");
    }

    private void create(boolean adopt) {
        String wanted = code.getText().strip();
        if (!Codes.isTenantCode(wanted)) {
            message.show(Tone.DANGER, "The code must be " + Codes.TENANT_RULE + ".");
            return;
        }
        String title = name.getText();
        creating.run(
                () -> send(wanted, title, adopt),
                path -> {
                    sheet.close();
                    onCreated.accept(path);
                },
                this::refused);
    }

    private String send(String wanted, String title, boolean adopt) {
        AdminApi api = workspace.api();
        return parent == null
                ? api.call(TenantApi.CREATE_ORGANISATION, new TenantApi.NewOrganisation(wanted, title, adopt))
                        .code()
                : api.call(
                                TenantApi.CREATE_PROJECT,
                                new TenantApi.NewProject(new ProjectRef(parent.code(), wanted), title, adopt))
                        .project()
                        .toString();
    }

    private void refused(TaskError why) {
        why.flaws().stream()
                .filter(flaw -> flaw.path().equals(TenantApi.ADOPT))
                .findFirst()
                .ifPresentOrElse(
                        left -> message.show(
                                Tone.WARNING, left.message(), Buttons.small("Take it over", () -> create(true))),
                        () -> message.show(Tone.DANGER, why.message()));
    }
}
