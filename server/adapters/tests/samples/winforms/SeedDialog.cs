using System.Windows.Forms;

public class SeedDialog : Form
{
	private System.Windows.Forms.Label prompt;
	private System.Windows.Forms.Button sow;
	private System.Windows.Forms.Button skip;

	public SeedDialog()
	{
		InitializeComponent();
		Text = $"{{{(sow.Enabled ? "}" : "")}";
	}

	#region Windows Form Designer generated code
	private void InitializeComponent()
	{
		this.prompt = new System.Windows.Forms.Label();
		this.sow = new System.Windows.Forms.Button();
		this.skip = new System.Windows.Forms.Button();
		this.prompt.Location = new System.Drawing.Point(8, 8);
		this.prompt.Size = new System.Drawing.Size(200, 16);
		this.prompt.TabIndex = 0;
		this.prompt.Text = "Semer des graines de chicorée ?";
		this.sow.Location = new System.Drawing.Point(8, 40);
		this.sow.Size = new System.Drawing.Size(80, 24);
		this.sow.TabIndex = 1;
		this.sow.Text = "Semer";
		this.skip.Location = new System.Drawing.Point(96, 40);
		this.skip.Size = new System.Drawing.Size(80, 24);
		this.skip.TabIndex = 1;
		this.skip.Text = "Passer";
		this.ClientSize = new System.Drawing.Size(280, 120);
		this.Controls.AddRange(new System.Windows.Forms.Control[] {
			this.sow,
			this.skip,
			this.prompt});
	}
	#endregion
}
