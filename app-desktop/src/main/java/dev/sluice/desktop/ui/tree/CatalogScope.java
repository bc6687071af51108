package dev.sluice.desktop.ui.tree;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** A row of the catalogue's tree: everything, an organisation, a project or a pipeline. */
public sealed interface CatalogScope {
    /** The row's key: {@code acme}, {@code acme/markets} or {@code acme/markets/stock_price}. */
    String key();

    /** The key as it is shown: acme › markets. */
    default String path() {
        return key().replace("/", " › ");
    }

    /** Like {@link #path}, but with the names that the tree shows in place of codes. */
    default String names(Catalog catalog) {
        List<String> names = new ArrayList<>();
        List<TreeEntry<CatalogScope>> level = entries(catalog);
        while (!level.isEmpty()) {
            Optional<TreeEntry<CatalogScope>> above = level.stream()
                    .filter(entry -> (key() + "/").startsWith(entry.key() + "/"))
                    .findFirst();
            above.map(TreeEntry::label).ifPresent(names::add);
            level = above.map(TreeEntry::children).orElse(List.of());
        }
        return String.join(" › ", names);
    }

    default Optional<PipelineRef> asPipeline() {
        return this instanceof Pipeline(PipelineRef pipeline) ? Optional.of(pipeline) : Optional.empty();
    }

    /** Whether the row with that key is this one, an ancestor or a descendant. */
    default boolean overlaps(String other) {
        return key().isEmpty() || (other + "/").startsWith(key() + "/") || key().startsWith(other + "/");
    }

    /** The projects within this scope, or for a pipeline, the one that holds it. */
    default Stream<CatalogApi.Project> projects(Catalog catalog) {
        return catalog.organisations().stream()
                .flatMap(organisation -> organisation.projects().stream())
                .filter(project -> overlaps(project.project().toString()));
    }

    default List<PipelineSummary> pipelines(Catalog catalog) {
        return projects(catalog)
                .flatMap(project -> project.pipelines().stream())
                .filter(summary -> overlaps(summary.pipeline().toString()))
                .toList();
    }

    record All() implements CatalogScope {
        @Override
        public String key() {
            return "";
        }
    }

    record Organisation(String code) implements CatalogScope {
        @Override
        public String key() {
            return code;
        }
    }

    record Project(ProjectRef project) implements CatalogScope {
        @Override
        public String key() {
            return project.toString();
        }
    }

    record Pipeline(PipelineRef pipeline) implements CatalogScope {
        @Override
        public String key() {
            return pipeline.toString();
        }
    }

    /** Puts the "All pipelines" row before the organisations. */
    static List<TreeEntry<CatalogScope>> withAll(List<TreeEntry<CatalogScope>> organisations) {
        return Stream.concat(
                        Stream.of(
                                TreeEntry.<CatalogScope>of("", new All(), "All pipelines", Feather.LAYERS, List.of())),
                        organisations.stream())
                .toList();
    }

    static List<TreeEntry<CatalogScope>> entries(Catalog catalog) {
        return entries(catalog, _ -> 0);
    }

    /** Projects and organisations show the sums of their pipelines' counts. */
    static List<TreeEntry<CatalogScope>> entries(Catalog catalog, ToLongFunction<PipelineSummary> count) {
        return catalog.organisations().stream()
                .map(organisation -> folder(
                        new Organisation(organisation.code()),
                        organisation.name(),
                        Feather.BRIEFCASE,
                        organisation.projects().stream()
                                .map(project -> project(project, count))
                                .toList()))
                .toList();
    }

    private static TreeEntry<CatalogScope> project(CatalogApi.Project project, ToLongFunction<PipelineSummary> count) {
        return folder(
                new Project(project.project()),
                project.name(),
                Feather.FOLDER,
                project.pipelines().stream()
                        .map(pipeline -> leaf(pipeline).withCount(count.applyAsLong(pipeline)))
                        .toList());
    }

    private static TreeEntry<CatalogScope> leaf(PipelineSummary summary) {
        CatalogScope scope = new Pipeline(summary.pipeline());
        String paused = summary.paused() ? "paused" : "";
        return TreeEntry.of(scope.key(), scope, summary.name(), Feather.GIT_MERGE, List.of())
                .withTag(summary.active() ? paused : "inactive")
                .withDropTarget(summary.pipeline());
    }

    private static TreeEntry<CatalogScope> folder(
            CatalogScope scope, String name, Ikon icon, List<TreeEntry<CatalogScope>> children) {
        return TreeEntry.of(scope.key(), scope, name, icon, children)
                .withCount(children.stream().mapToLong(TreeEntry::count).sum());
    }
}
