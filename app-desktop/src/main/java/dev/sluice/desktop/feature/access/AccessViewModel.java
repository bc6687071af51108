package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.TextPrompt;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.TenantApi.Routing;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The organisations and projects that the user manages, and what can be done to the selected one. */
final class AccessViewModel {
    private static final String NOT_ROTATED = "The secret was not rotated";

    final Loader<Catalog> catalog;
    final ObjectProperty<Catalog> managed = new SimpleObjectProperty<>(new Catalog(List.of()));
    final ObjectProperty<@Nullable Tenant> selected = new SimpleObjectProperty<>();

    /** The task queue at each level above and within the selected one. */
    final Loader<List<Routing>> queues;

    private final Workspace workspace;
    private final Submission rotating;
    private String wantedKey = "";

    AccessViewModel(Workspace workspace) {
        this.workspace = workspace;
        rotating = new Submission(workspace);
        queues = workspace.polling(3);
        catalog = workspace.polling(3);
        catalog.onValue(all -> {
            managed.set(workspace.rights().filter(all, Section.ACCESS.route()));
            select(wantedKey);
        });
        selected.map(tenant -> tenant == null ? "" : tenant.id()).subscribe((_, _) -> ifSelected(this::loadQueues));
        workspace.rights().subscribe(this::reload);
    }

    /** Selects the organisation or project with this key, or the nearest one, once the catalogue is loaded. */
    void select(String key) {
        Optional<Tenant> found = Tenant.nearest(managed.get(), key);
        wantedKey = found.map(tenant -> tenant.scope().key()).orElse(key);
        selected.set(found.orElse(null));
    }

    void ifSelected(Consumer<Tenant> action) {
        Optional.ofNullable(selected.get()).ifPresent(action);
    }

    /** Creates a project in the organisation {@code parent}, or with null, an organisation. */
    void create(Submission form, @Nullable String parent, String name, String code, boolean adopt) {
        if (!Codes.isTenantCode(code)) {
            form.refuse("The code must be " + Codes.TENANT_RULE + ".");
            return;
        }
        Callable<?> request = parent == null
                ? workspace.request(TenantApi.CREATE_ORGANISATION, new TenantApi.NewOrganisation(code, name, adopt))
                : workspace.request(
                        TenantApi.CREATE_PROJECT, new TenantApi.NewProject(new ProjectRef(parent, code), name, adopt));
        Runnable takeOver = () -> create(form, parent, name, code, true);
        form.send(
                request,
                _ -> {
                    wantedKey = parent == null ? code : parent + "/" + code;
                    reload();
                },
                why -> form.message.set(why.flaws().stream()
                        .filter(flaw -> flaw.path().equals(TenantApi.ADOPT))
                        .map(leftovers -> new Message(Tone.WARNING, leftovers.message(), "Take it over", takeOver))
                        .findFirst()
                        .orElse(Message.error(why.message()))));
    }

    void rename(Tenant tenant) {
        String key = tenant.scope().key();
        String help = "The code stays " + key + ", so files, keys and scripts go on working.";
        workspace.ask(
                new TextPrompt("Rename " + tenant.name(), "Name", tenant.name(), help, "Rename"),
                name -> edit(key, name, null),
                _ -> workspace.requests().refresh());
    }

    void changeProcessor(Routing level) {
        int depth = depth(level.path());
        String help = "It names a task queue. Leave it empty for "
                + (depth == 0 ? "the default queue" : "the queue of the level above")
                + ". Work under way finishes where it began."
                + (depth == 2 ? " This publishes a new version of the pipeline." : "");
        String current = Objects.toString(level.processorId(), "");
        workspace.ask(
                new TextPrompt("Processor of " + level.name(), "Processor id", current, help, "Save"),
                id -> edit(level.path(), null, id),
                _ -> queues.refresh());
    }

    /** Says how many keys a new secret would revoke, and rotates it if the user agrees. */
    void rotateSecret(Tenant tenant) {
        var organisation = new CatalogApi.OfOrganisation(tenant.organisation().code());
        var impact = workspace.request(KeyApi.ROTATION_IMPACT, organisation);
        rotating.send(
                impact,
                NOT_ROTATED,
                counted -> confirmRotation(tenant.organisation().name(), counted));
    }

    /** 0 for the path of an organisation, 1 for a project's, and 2 for a pipeline's. */
    static int depth(String path) {
        return (int) path.chars().filter(c -> c == '/').count();
    }

    private void confirmRotation(String name, KeyApi.Rotation impact) {
        String consequence = impact.keys() == 0
                ? "It has no working API key, so no program is cut off."
                : "This revokes its " + DeletionApi.Kind.KEYS.describe(impact.keys())
                        + ", in all its projects. Programs are refused"
                        + " until you give them new keys. Events that have arrived are still delivered.";
        String verb = impact.keys() == 0 ? "Rotate" : "Rotate and revoke " + Formats.count(impact.keys(), "key");
        Consumer<KeyApi.Rotation> report = done -> workspace
                .notices()
                .success(name + " has a new secret. " + Formats.count(done.keys(), "key") + " revoked.");
        Runnable rotate = () -> rotating.send(workspace.request(KeyApi.ROTATE, impact), NOT_ROTATED, report);
        workspace.dialogs().confirmLoss("Rotate the secret of " + name + "?", consequence, verb, rotate);
    }

    /** Changes an organisation, a project or a pipeline's processor. A null name or processor stays as it is. */
    private Callable<Object> edit(String path, @Nullable String name, @Nullable String processor) {
        AdminApi api = workspace.api();
        return () -> switch (depth(path)) {
            case 0 -> api.call(TenantApi.EDIT_ORGANISATION, new TenantApi.OrganisationEdit(path, name, processor));
            case 1 ->
                api.call(TenantApi.EDIT_PROJECT, new TenantApi.ProjectEdit(ProjectRef.parse(path), name, processor));
            default ->
                api.call(
                        TenantApi.SET_PIPELINE_PROCESSOR,
                        new TenantApi.PipelineProcessor(PipelineRef.parse(path), Objects.requireNonNull(processor)));
        };
    }

    private void loadQueues(Tenant tenant) {
        var organisation = new CatalogApi.OfOrganisation(tenant.organisation().code());
        queues.load(() -> workspace.api().call(TenantApi.QUEUES, organisation).levels().stream()
                .filter(level -> tenant.scope().overlaps(level.path()))
                .toList());
    }

    private void reload() {
        catalog.update(workspace.request(CatalogApi.CATALOG));
    }
}
