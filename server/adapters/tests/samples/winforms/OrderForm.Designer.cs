namespace Nursery
{
    partial class OrderForm
    {
        private void InitializeComponent()
        {
            this.plantLabel = new System.Windows.Forms.Label();
            this.plantBox = new System.Windows.Forms.TextBox();
            this.giftBox = new System.Windows.Forms.CheckBox();
            this.noteBox = new System.Windows.Forms.TextBox();
            this.extras = new System.Windows.Forms.GroupBox();
            this.ok = new System.Windows.Forms.Button();
            this.cancel = new System.Windows.Forms.Button();
            this.SuspendLayout();
            // 
            // plantLabel
            // 
            this.plantLabel.AutoSize = true;
            this.plantLabel.Location = new System.Drawing.Point(12, 15);
            this.plantLabel.Name = "plantLabel";
            this.plantLabel.Size = new System.Drawing.Size(34, 13);
            this.plantLabel.TabIndex = 0;
            this.plantLabel.Text = "&Plant:";
            // 
            // plantBox
            // 
            this.plantBox.Location = new System.Drawing.Point(80, 12);
            this.plantBox.Name = "plantBox";
            this.plantBox.Size = new System.Drawing.Size(252, 20);
            this.plantBox.TabIndex = 1;
            // 
            // giftBox
            // 
            this.giftBox.Location = new System.Drawing.Point(12, 22);
            this.giftBox.Name = "giftBox";
            this.giftBox.Size = new System.Drawing.Size(150, 20);
            this.giftBox.TabIndex = 0;
            this.giftBox.Text = "Wrap as a &gift";
            // 
            // noteBox
            // 
            this.noteBox.Location = new System.Drawing.Point(12, 48);
            this.noteBox.Multiline = true;
            this.noteBox.Name = "noteBox";
            this.noteBox.Size = new System.Drawing.Size(296, 40);
            this.noteBox.TabIndex = 1;
            // 
            // extras
            // 
            this.extras.Controls.Add(this.noteBox);
            this.extras.Controls.Add(this.giftBox);
            this.extras.Location = new System.Drawing.Point(12, 44);
            this.extras.Name = "extras";
            this.extras.Size = new System.Drawing.Size(320, 100);
            this.extras.TabIndex = 2;
            this.extras.Text = "Extras";
            // 
            // ok
            // 
            this.ok.Anchor = System.Windows.Forms.AnchorStyles.Bottom | System.Windows.Forms.AnchorStyles.Right;
            this.ok.Location = new System.Drawing.Point(176, 196);
            this.ok.Name = "ok";
            this.ok.Size = new System.Drawing.Size(75, 23);
            this.ok.TabIndex = 3;
            this.ok.Text = "OK";
            this.ok.UseVisualStyleBackColor = true;
            // 
            // cancel
            // 
            this.cancel.Anchor = System.Windows.Forms.AnchorStyles.Bottom | System.Windows.Forms.AnchorStyles.Right;
            this.cancel.Location = new System.Drawing.Point(216, 196);
            this.cancel.Name = "cancel";
            this.cancel.Size = new System.Drawing.Size(75, 23);
            this.cancel.TabIndex = 4;
            this.cancel.Text = "Cancel";
            this.cancel.UseVisualStyleBackColor = true;
            // 
            // OrderForm
            // 
            this.AcceptButton = this.ok;
            this.ClientSize = new System.Drawing.Size(344, 231);
            this.Controls.Add(this.cancel);
            this.Controls.Add(this.ok);
            this.Controls.Add(this.extras);
            this.Controls.Add(this.plantBox);
            this.Controls.Add(this.plantLabel);
            this.Name = "OrderForm";
            this.Text = "Order";
            this.ResumeLayout(false);
        }

        private System.Windows.Forms.Label plantLabel;
        private System.Windows.Forms.TextBox plantBox;
        private System.Windows.Forms.CheckBox giftBox;
        private System.Windows.Forms.TextBox noteBox;
        private System.Windows.Forms.GroupBox extras;
        private System.Windows.Forms.Button ok;
        private System.Windows.Forms.Button cancel;
    }
}
