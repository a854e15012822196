package dev.precedent.cli.setup;

import dev.precedent.cli.process.WindowsArguments;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.ShellQuoting;
import java.nio.file.Path;
import java.util.List;

/** The service on Windows. It inherits the variables that are set for the user's account, and can be given no others. */
record ScheduledTask(Home home) implements UserService {
    @Override
    public Path file() {
        return home.windowsData().resolve("precedent/task.xml");
    }

    /** A trigger for one user needs no administrator, and the headless console shows no window. */
    @Override
    public String definition(List<String> command) {
        String log = file().resolveSibling("task.log").toString();
        return """
                <?xml version="1.0" ?>
                <!-- %s. -->
                <Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
                  <Triggers>
                    <LogonTrigger><UserId>%s</UserId></LogonTrigger>
                    <RegistrationTrigger/>
                  </Triggers>
                  <Settings>
                    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
                    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
                    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
                  </Settings>
                  <Actions>
                    <Exec>
                      <Command>%%SystemRoot%%\\System32\\conhost.exe</Command>
                      <Arguments>--headless %s 2&gt; %s</Arguments>
                    </Exec>
                  </Actions>
                </Task>
                """.formatted(
                        WholeFile.MARKER,
                        XmlText.escaped(System.getProperty("user.name")),
                        XmlText.escaped(WindowsArguments.join(command)),
                        XmlText.escaped(WindowsArguments.join(List.of(log))));
    }

    @Override
    public String startCommand() {
        return "schtasks /create /f /tn Precedent /xml " + ShellQuoting.forUser(file().toString());
    }

    @Override
    public String stopCommand() {
        return "schtasks /delete /f /tn Precedent";
    }
}
