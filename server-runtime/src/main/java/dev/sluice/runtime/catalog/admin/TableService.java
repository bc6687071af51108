package dev.sluice.runtime.catalog.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.ClientSession;
import dev.sluice.domain.api.CatalogApi.Change;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.table.TableApi;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.TableUse;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.reference.ReferenceTable;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.catalog.table.TableStore.Version;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Routes;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves a project's reference tables, alone and in bundles, and keeps what its pipelines read from being taken away. */
public record TableService(CatalogWrites writes, Tenants tenants, Pipelines pipelines, TableStore store) {
    // With these limits, a project's bundle fits in one request.
    private static final int PROJECT_BYTES = 24_000_000;
    private static final int PROJECT_ROWS = 750_000;

    public void addTo(Routes routes) {
        routes.serve(TableApi.LIST, request -> list(tenants.require(request.project())));
        routes.serve(TableApi.SHOW, this::show);
        routes.serve(TableApi.PUT, this::put);
        routes.serve(TableApi.REMOVE, this::remove);
    }

    /** Saves a bundle's tables. Call it before its pipelines are published. */
    void apply(ClientSession session, Project project, Bundle bundle, List<Change> changes, List<Flaw> undone) {
        if (bundle.tables().isEmpty()) {
            return;
        }
        List<Version> history = store.history(session, project.id());
        bundle.tables().forEach((name, entry) -> {
            List<Version> earlier = history.stream()
                    .filter(version -> version.name().equals(name))
                    .toList();
            if (store.save(session, project.id(), name, entry.table(), false)) {
                changes.add(new Change("table", name, earlier.isEmpty() ? "created" : "updated"));
                undoneEdit(earlier, entry.basedOn())
                        .ifPresent(edit -> undone.add(new Flaw(
                                "",
                                "the table %s version %d, by %s at %s, changed its rows"
                                        .formatted(
                                                name,
                                                edit.number(),
                                                edit.author(),
                                                edit.savedAt().truncatedTo(ChronoUnit.SECONDS)))));
            }
        });
        Set<String> named = bundle.pipelines().stream().map(Pipeline::code).collect(Collectors.toSet());
        check(
                session,
                project,
                Stream.concat(
                        bundle.pipelines().stream(), current(project).filter(other -> !named.contains(other.code()))));
    }

    void export(Project project, ObjectNode bundle) {
        TableStore.latest(store.history(project.id()))
                .forEach((name, version) -> bundle.withObjectProperty(Bundle.TABLES)
                        .putObject(name)
                        .put(Bundle.BASED_ON, version.number())
                        .setAll(content(version)));
    }

    /** The last version that a person put after {@code basedOn}, or else after the last apply. */
    private static Optional<Version> undoneEdit(List<Version> versions, @Nullable Integer basedOn) {
        // A version that this table has never had is that of another home's table, and says nothing here.
        int base = basedOn != null
                        && !versions.isEmpty()
                        && basedOn <= versions.getLast().number()
                ? basedOn
                : versions.stream()
                        .filter(Version::applied)
                        .mapToInt(Version::number)
                        .max()
                        .orElse(0);
        return versions.reversed().stream()
                .filter(version -> version.number() > base && version.edited())
                .findFirst();
    }

    private TableApi.Tables list(Project project) {
        List<Pipeline> readers = current(project).toList();
        return new TableApi.Tables(TableStore.latest(store.history(project.id())).values().stream()
                .map(version -> describe(version, readers))
                .toList());
    }

    private TableApi.Content show(TableApi.OfVersion request) {
        Project project = tenants.require(request.project());
        Version latest = require(project, request.name());
        int number = Objects.requireNonNullElse(request.version(), latest.number());
        Version version = store.history(project.id()).stream()
                .filter(each -> each.name().equals(latest.name()) && each.number() == number)
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("The table " + latest.name() + " has no version " + number
                        + " in store. Its newest is " + latest.number() + "."));
        return new TableApi.Content(describe(version, current(project).toList()), content(version));
    }

    private TableApi.Saved put(TableApi.NewContent request) {
        if (!Codes.isPipelineCode(request.name())) {
            throw ApiException.invalid("A table's name must be " + Codes.PIPELINE_RULE + ".");
        }
        ReferenceTable table = ReferenceTable.parse(request.content());
        return writes.write(session -> {
            Project project = tenants.require(request.project());
            boolean changed = store.save(session, project.id(), request.name(), table, true);
            check(session, project, current(project));
            Version saved =
                    TableStore.latest(store.history(session, project.id())).get(request.name());
            return new TableApi.Saved(
                    describe(Objects.requireNonNull(saved), current(project).toList()), changed);
        });
    }

    private TableApi.Table remove(TableApi.OfTable request) {
        return writes.write(session -> {
            Project project = tenants.require(request.project());
            TableApi.Table table =
                    describe(require(project, request.name()), current(project).toList());
            if (!table.usedBy().isEmpty()) {
                throw ApiException.conflict("The table " + table.name() + " is used by "
                        + String.join(", ", table.usedBy()) + ". Remove the steps that look up in it first.");
            }
            store.delete(session, project.id(), table.name());
            return table;
        });
    }

    /** Refuses the write unless the tables, as it leaves them, are within the limits and have all that the pipelines read. */
    private void check(ClientSession session, Project project, Stream<Pipeline> readers) {
        Collection<Version> tables =
                TableStore.latest(store.history(session, project.id())).values();
        if (tables.stream().mapToLong(Version::bytes).sum() > PROJECT_BYTES
                || tables.stream().mapToLong(Version::rows).sum() > PROJECT_ROWS) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    String.format(
                            Locale.ROOT,
                            "A project's tables can hold %,d rows and %d MB in all. Remove a table, or leave out the columns that no step needs.",
                            PROJECT_ROWS,
                            PROJECT_BYTES / 1_000_000));
        }
        Map<String, List<String>> columns = store.columns(session, project.id());
        String missing = readers.flatMap(pipeline -> TableUse.flaws(pipeline, columns).stream())
                .map(Flaw::message)
                .distinct()
                .collect(Collectors.joining(" "));
        if (!missing.isEmpty()) {
            throw ApiException.conflict("Nothing changed. " + missing);
        }
    }

    private Stream<Pipeline> current(Project project) {
        return pipelines.inProject(project).stream().map(LivePipeline::pipeline);
    }

    private Version require(Project project, String name) {
        Map<String, Version> tables = TableStore.latest(store.history(project.id()));
        return Optional.ofNullable(tables.get(name))
                .orElseThrow(() -> ApiException.notFound(project.ref() + " has no table " + name + "."
                        + (tables.isEmpty()
                                ? ""
                                : " It has: " + Values.truncate(String.join(", ", tables.keySet()), 300) + ".")));
    }

    private ObjectNode content(Version version) {
        return store.content(version)
                .orElseThrow(
                        () -> ApiException.conflict("The table " + version.name() + " has just changed. Try again."))
                .toJson();
    }

    private static TableApi.Table describe(Version version, List<Pipeline> readers) {
        return new TableApi.Table(
                version.name(),
                version.number(),
                version.key(),
                version.columns(),
                version.rows(),
                version.author(),
                version.savedAt(),
                readers.stream()
                        .filter(pipeline -> TableUse.names(pipeline).contains(version.name()))
                        .map(Pipeline::code)
                        .toList());
    }
}
