package cli

import (
	"path/filepath"

	"hitung/data/folder"
	"hitung/dsl"
	"hitung/dsl/words"
	"hitung/kernel/jupyter"
)

type install struct {
	Prefix string `placeholder:"DIR"`
}

func installCommand() command {
	return command{
		name: "install", usage: "[--prefix DIR]", help: installHelp, action: &install{},
		options: map[string]words.Phrase{"prefix": installPrefix},
	}
}

func (i *install) Run(a *app) error {
	dataDir, err := jupyter.DataDir(i.Prefix)
	if err != nil {
		return err
	}
	var flags []string
	if a.lang != words.English {
		flags = append(flags, "--lang", a.lang.Code())
	}
	for _, dir := range a.named {
		flags = append(flags, "--allow", dir)
	}
	spec, err := jupyter.Install(dataDir, flags...)
	if err != nil {
		return installFailed.Err(words.Raw(dataDir), words.Raw(err.Error())).Hint(installFailedFix)
	}
	a.tell(dsl.SetAside([]folder.Saved{spec})...)
	return a.print(installDone.With(words.Raw(filepath.Dir(spec.Path))))
}

var (
	installHelp = words.Say("Registers the hitung kernel with Jupyter. The program is copied into Jupyter's data folder, so run this again after an upgrade. The kernel keeps the --lang and --allow given here.",
		"Mendaftarkan kernel hitung ke Jupyter. Programnya disalin ke folder data Jupyter, jadi jalankan lagi perintah ini setelah pembaruan. Kernel memakai --lang dan --allow yang diberikan di sini.")
	installPrefix = words.Say("install under DIR/share/jupyter: /usr/local for every user, or a Python environment",
		"pasang di DIR/share/jupyter: /usr/local untuk semua pengguna, atau folder lingkungan Python")
	installDone      = words.Say("The hitung kernel is installed in {0}", "Kernel hitung terpasang di {0}")
	installFailed    = words.Say("the kernel cannot be installed in {0}: {1}", "kernel tidak dapat dipasang di {0}: {1}")
	installFailedFix = words.Say("Close any open hitung notebooks, and check that you may write to that folder.",
		"Tutup notebook hitung yang sedang terbuka, dan pastikan Anda boleh menulis ke folder itu.")
)
