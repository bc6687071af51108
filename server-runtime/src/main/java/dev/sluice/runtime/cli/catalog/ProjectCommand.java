package dev.sluice.runtime.cli.catalog;

import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "project",
        description = "Create a project, or give it a pipeline code that another has.",
        footer = "  sluice project create acme/markets",
        subcommands = {ProjectCommand.Create.class, ProjectCommand.Claim.class})
public final class ProjectCommand {
    @Command(
            name = "create",
            description = "Create an empty project, and its organisation if that is new.",
            footer = "  sluice project create acme/markets --name Markets")
    static final class Create extends SluiceCommand {

        @Parameters(paramLabel = "ORG/PROJECT", description = "The new project.")
        ProjectRef project;

        @Option(names = "--name", paramLabel = "NAME", description = "Its display name. Default: its code.")
        @Nullable
        String name;

        @Option(names = "--adopt", description = "Take over the files and data that a deleted one of this name left.")
        boolean adopt;

        @Override
        protected void run() {
            api().call(TenantApi.CREATE_PROJECT, new TenantApi.NewProject(project, name, adopt));
            say("The project " + project + " is created.");
        }
    }

    @Command(
            name = "claim",
            description =
                    "Move a pipeline code to a project: files with that code outside any project's folder then go there.",
            footer = "  sluice project claim acme/markets stock_price")
    static final class Claim extends SluiceCommand {

        @Parameters(index = "0", paramLabel = "ORG/PROJECT", description = "The project that gets the code.")
        ProjectRef project;

        @Parameters(index = "1", paramLabel = "CODE", description = "The code of one of its pipelines.")
        String code;

        @Override
        protected void run() {
            TenantApi.MovedCode moved = api().call(TenantApi.MOVE_CODE, new TenantApi.CodeMove(code, project));
            say(
                    moved.from().equals(moved.to())
                            ? "The code " + moved.code() + " already belongs to " + project + "."
                            : "The code " + moved.code() + " has moved from " + moved.from() + " to " + project + ".");
        }
    }
}
