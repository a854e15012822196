package dev.precedent.cli.command;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.DoctorView;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.admin.Diagnosis;

@Help(description = """
        Check the store, and report records that were not understood.
        Changes nothing. Exits 1 if it finds an error.
        """, footer = """
        Example:
          precedent doctor
        """)
record DoctorCommand() implements Operation.Command {

    @Override
    public int run(Context context) {
        Diagnosis diagnosis = context.engine().doctor();
        context.print(diagnosis, style -> DoctorView.text(diagnosis));
        return diagnosis.ok() ? Exit.OK : Exit.NOTHING_FOUND;
    }
}
