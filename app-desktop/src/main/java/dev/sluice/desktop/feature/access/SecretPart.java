package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.KeyApi.Rotation;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Rotates an organisation's secret, after saying how many keys that revokes. */
final class SecretPart implements Part {
    private final Workspace workspace;
    private final AsyncAction rotating;
    private final AccessCard card;
    private CatalogApi.@Nullable Organisation organisation;

    SecretPart(Workspace workspace) {
        this.workspace = workspace;
        rotating = workspace.requests().action();
        card = new AccessCard(
                "Secret",
                "Every API key in this organisation is checked against it. Rotate it to revoke them all at once.",
                Buttons.plain("Rotate…", Feather.REFRESH_CW, this::count));
    }

    @Override
    public Node view() {
        return card;
    }

    @Override
    public boolean show(Tenant tenant) {
        organisation = tenant.organisation();
        return tenant.project() == null;
    }

    private void count() {
        CatalogApi.Organisation chosen = organisation;
        if (chosen != null) {
            rotating.run(
                    () -> workspace.api().call(KeyApi.ROTATION_IMPACT, new CatalogApi.OfOrganisation(chosen.code())),
                    impact -> ask(chosen.name(), impact),
                    this::failed);
        }
    }

    private void ask(String name, Rotation impact) {
        String keys = Formats.count(impact.keys(), "key");
        workspace
                .dialogs()
                .confirmLoss(
                        "Rotate the secret of " + name + "?",
                        impact.keys() == 0
                                ? "It has no working API key, so no program is cut off."
                                : "This revokes its " + DeletionApi.Kind.KEYS.describe(impact.keys())
                                        + ", in all its projects. Programs are refused"
                                        + " until you give them new keys. Events that have arrived are still delivered.",
                        impact.keys() == 0 ? "Rotate" : "Rotate and revoke " + keys,
                        () -> rotating.run(
                                () -> workspace.api().call(KeyApi.ROTATE, impact),
                                done -> workspace
                                        .notices()
                                        .success(name + " has a new secret. " + Formats.count(done.keys(), "key")
                                                + " revoked."),
                                this::failed));
    }

    private void failed(TaskError why) {
        workspace.notices().failure("The secret was not rotated", why);
    }
}
