package dev.sluice.desktop.feature.pipelines.table;

import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.question.FieldRoles;
import dev.sluice.desktop.ui.question.QuestionPrompt;
import dev.sluice.desktop.ui.question.QuestionSheet;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.table.TableApi;
import dev.sluice.domain.api.table.TableApi.Table;
import dev.sluice.domain.format.LocalFile;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.upload.TableFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** One project's reference tables, and the rows of the chosen one. */
final class ReferenceTablesViewModel {
    final Loader<List<Table>> tables;
    final Loader<TableApi.Content> content;
    final ObjectProperty<@Nullable Table> chosen = new SimpleObjectProperty<>();

    private final Workspace workspace;
    private final ProjectRef project;

    /** A file on its way to be a table. With no {@code key}, its first column has the keys. */
    record Upload(Path file, String name, @Nullable String key, FileOptions options) {
        String fileName() {
            return String.valueOf(file.getFileName());
        }
    }

    /** {@code saved} is null unless the file was read. */
    private record Attempt(TableFile file, TableApi.@Nullable Saved saved) {}

    ReferenceTablesViewModel(Workspace workspace, ProjectRef project) {
        this.workspace = workspace;
        this.project = project;
        content = workspace.loader();
        tables = workspace.<List<Table>>polling(5).onValue(all -> {
            Table before = chosen.get();
            chosen.set(all.stream()
                    .filter(table -> before != null && table.name().equals(before.name()))
                    .findFirst()
                    .orElse(all.isEmpty() ? null : all.getFirst()));
        });
        chosen.addListener((_, before, now) -> {
            if (now != null && !now.equals(before)) {
                content.load(
                        workspace.request(TableApi.SHOW, new TableApi.OfVersion(project, now.name(), now.version())));
            }
        });
        tables.load(workspace.request(TableApi.LIST, new CatalogApi.OfProject(project), TableApi.Tables::tables));
    }

    boolean mayChange() {
        return workspace.rights().may(TableApi.PUT, project.toString());
    }

    void add(Submission form, Upload upload) {
        if (upload.name().isEmpty()) {
            form.refuse("Give the table a name.");
        } else if (tables.value().orElse(List.of()).stream()
                .anyMatch(table -> table.name().equals(upload.name()))) {
            form.refuse("There is a table " + upload.name() + " already. Choose another name, or replace that table.");
        } else {
            put(form, upload);
        }
    }

    /** The form stays open until the table is saved. A file that can be read in two ways asks first. */
    void put(Submission form, Upload upload) {
        form.busy.set(true);
        form.message.set(null);
        new Submission(workspace)
                .send(
                        () -> attempt(upload),
                        attempt -> {
                            form.busy.set(false);
                            switch (attempt.file()) {
                                case TableFile.Refused(String reason) ->
                                    form.refuse(upload.fileName() + " cannot be a table. " + reason);
                                case TableFile.Ambiguous(Question question) -> ask(form, upload, question);
                                case TableFile.Read read ->
                                    form.send(
                                            () -> Objects.requireNonNull(attempt.saved()),
                                            saved -> announce(saved, read));
                            }
                        },
                        why -> {
                            form.busy.set(false);
                            form.refuse(why.message());
                        });
    }

    void remove(Table table) {
        var request = workspace.request(TableApi.REMOVE, new TableApi.OfTable(project, table.name()));
        workspace
                .dialogs()
                .confirmLoss(
                        "Remove the table " + table.name() + "?",
                        "Its " + Formats.count(table.rows(), "row") + " and its earlier versions are deleted.",
                        "Remove the table",
                        () -> workspace.perform(request, "The table was not removed", _ -> tables.refresh()));
    }

    void release() {
        tables.release();
        content.release();
    }

    private Attempt attempt(Upload upload) throws IOException {
        TableFile file = TableFile.read(LocalFile.of(upload.file()), upload.options(), upload.key());
        return new Attempt(
                file,
                file instanceof TableFile.Read read
                        ? workspace
                                .api()
                                .call(
                                        TableApi.PUT,
                                        new TableApi.NewContent(
                                                project,
                                                upload.name(),
                                                read.table().toJson()))
                        : null);
    }

    private void ask(Submission form, Upload upload, Question question) {
        var prompt = new QuestionPrompt(
                question,
                List.of(upload.fileName()),
                FieldRoles.NONE,
                "This answer is for this file only.",
                "Read the file",
                null);
        workspace
                .dialogs()
                .open(QuestionSheet.of(
                        prompt,
                        answer -> put(
                                form,
                                new Upload(
                                        upload.file(),
                                        upload.name(),
                                        upload.key(),
                                        answer.withDefaults(upload.options())))));
    }

    private void announce(TableApi.Saved saved, TableFile.Read read) {
        Table table = saved.table();
        String news = saved.changed()
                ? table.name() + " now has " + Formats.count(table.rows(), "row") + "."
                : "Nothing changed: " + table.name() + " has these rows already.";
        workspace
                .notices()
                .success(Values.truncate(news + " " + String.join(" ", read.leftOut()), 300)
                        .strip());
        chosen.set(table);
        tables.refresh();
    }
}
